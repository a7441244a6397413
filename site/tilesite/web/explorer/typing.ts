const FIELDS =
  "input:not([type=range], [type=checkbox], [type=radio]), textarea, select, dialog, .cm-editor";

/** Whether keys and the clipboard belong to a field or a dialog, and not to the board. */
export function isTyping(event: Event): boolean {
  // By now, an editor may have replaced the line that was the target.
  return event.composedPath().some((node) => node instanceof Element && node.matches(FIELDS));
}
