/** CodeMirror in a text box's place. Tab is left to the browser, so that it always leads on. */

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorView, highlightSpecialChars, keymap } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";

/** Pygments' classes, so that one sheet colours listings and editors. */
const CLASSES = tagHighlighter([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
  { tag: tags.definition(tags.className), class: "nc" },
  { tag: tags.modifier, class: "o" },
  { tag: tags.string, class: "s2" },
  { tag: tags.number, class: "mi" },
  { tag: tags.comment, class: "c1" },
]);

export class Highlighted {
  private readonly view: EditorView;

  constructor(box: HTMLTextAreaElement, attributes: Record<string, string>) {
    const { selectionStart: start, selectionEnd: end, scrollLeft, scrollTop } = box;
    const backward = box.selectionDirection === "backward";
    const hadFocus = document.activeElement === box;
    this.view = new EditorView({
      doc: box.value,
      selection: backward ? { anchor: end, head: start } : { anchor: start, head: end },
      extensions: [
        pythonLanguage,
        syntaxHighlighting(CLASSES),
        indentUnit.of("    "),
        indentOnInput(),
        bracketMatching(),
        highlightSpecialChars(),
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        EditorView.contentAttributes.of({
          ...attributes,
          "aria-label": box.getAttribute("aria-label") ?? "",
          tabindex: "0",
        }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (!docChanged || state.doc.toString() === box.value) return;
          box.value = state.doc.toString();
          box.dispatchEvent(new Event("input", { bubbles: true }));
        }),
      ],
    });
    box.after(this.view.dom);
    Object.assign(this.view.scrollDOM, { scrollLeft, scrollTop });
    // The focus moves before the box goes, or a phone would put its keyboard away.
    if (hadFocus) this.view.focus();
    box.hidden = true;
  }

  replace(text: string): void {
    this.view.dispatch({
      changes: { from: 0, to: this.view.state.doc.length, insert: text },
      selection: { anchor: this.view.state.toText(text).length },
      annotations: isolateHistory.of("full"),
    });
  }

  focus(): void {
    this.view.focus();
  }
}
