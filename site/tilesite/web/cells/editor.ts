/** A text box for Python, which gives way to CodeMirror at the first touch. Styles: editor.css. */

import { imported } from "../ui/imported";
import type { Highlighted } from "./codemirror";

const NO_CORRECTIONS = {
  autocapitalize: "off",
  autocomplete: "off",
  autocorrect: "off",
  spellcheck: "false",
  translate: "no",
};

export class Editor {
  private highlighted?: Highlighted;
  private loading = false;
  /** CodeMirror would cut short a drag, or a word that a phone's keyboard is composing. */
  private busy: Promise<unknown> = Promise.resolve();

  /**
   * `box` lies alone in an element of the class `python-editor`, and has an `aria-label`.
   * It always holds the text, and fires `input` when the reader changes that.
   */
  constructor(
    private readonly box: HTMLTextAreaElement,
    run: () => void,
  ) {
    for (const [name, value] of Object.entries(NO_CORRECTIONS)) box.setAttribute(name, value);
    box.wrap = "off";
    const runOnKey = (event: KeyboardEvent) => {
      if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat) run();
    };
    box.parentElement?.addEventListener("keydown", runOnKey, { capture: true });
    box.addEventListener("input", () => this.fit());
    box.addEventListener("pointerdown", () => this.waitFor("pointerup", "pointercancel"));
    box.addEventListener("compositionstart", () => this.waitFor("compositionend", "focusout"));
    box.addEventListener("focus", () => this.highlight());
    this.fit();
    if (box.matches(":focus")) this.highlight();
  }

  get text(): string {
    return this.box.value;
  }

  /** Fires no `input`. Once CodeMirror is there, the reader can undo it. */
  set text(text: string) {
    this.box.value = text;
    this.highlighted?.replace(this.box.value);
    this.fit();
  }

  focus(): void {
    (this.highlighted ?? this.box).focus();
  }

  private fit(): void {
    this.box.rows = this.box.value.split("\n").length;
  }

  private waitFor(...events: string[]): void {
    const ended = new Promise((resolve) => {
      for (const name of events) window.addEventListener(name, resolve, { once: true });
    });
    // A tap places its caret only after the finger has lifted.
    this.busy = ended.then(() => new Promise((resolve) => setTimeout(resolve)));
  }

  private async highlight(): Promise<void> {
    if (this.loading) return;
    this.loading = true;
    const module = await imported(() => import("./codemirror")).catch(() => undefined);
    await this.busy;
    if (module) this.highlighted = new module.Highlighted(this.box, NO_CORRECTIONS);
    else this.loading = false; // The text box still works, and its next touch tries again.
  }
}
