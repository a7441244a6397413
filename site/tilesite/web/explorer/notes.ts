/** The messages over the board. Each has its own place and its own time, so none hides another. */

import { find, make } from "../ui/elements";
import { close } from "./icons";

const NEWS_SECONDS = 5;
/** A message is on show for this long, even if the board has changed meanwhile. */
const LEAST_SECONDS = 2;
/** Past so many, those that are out of date go at once. */
const MOST_SHOWN = 3;

interface Note {
  element: HTMLElement;
  shownAt: number;
  timer: number;
}

export class Notes {
  private readonly root = find("#message");
  private readonly shown = new Map<string, Note>();

  /** A mistake stays until it is dismissed or forgiven. News fades once it has been read. */
  add(text: string, isMistake: boolean): void {
    this.remove(text);
    const button = make("button", { type: "button", className: "quiet", ariaLabel: "Dismiss" });
    button.append(make("span", { className: "glyph", ariaHidden: "true", innerHTML: close }));
    button.onclick = () => this.remove(text);
    const element = make("div", { className: "notice" }, make("span", {}, text), button);
    element.classList.toggle("mistake", isMistake);
    const unread = [...this.shown.keys(), text].join("").length;
    const lasts = NEWS_SECONDS * 1000 + 30 * unread;
    const timer = isMistake ? 0 : window.setTimeout(() => this.remove(text), lasts);
    this.shown.set(text, { element, shownAt: performance.now(), timer });
    this.root.append(element);
    this.root.hidden = false;
    for (const past of this.withClass("past")) if (this.shown.size > MOST_SHOWN) this.remove(past);
  }

  /** The news on show was of a board that has since changed. It is greyed, and soon goes. */
  outdate(): void {
    for (const [text, note] of this.shown) {
      if (note.element.matches(".mistake, .past")) continue;
      note.element.classList.add("past");
      clearTimeout(note.timer);
      const left = note.shownAt + LEAST_SECONDS * 1000 - performance.now();
      note.timer = window.setTimeout(() => this.remove(text), left);
    }
  }

  /** Takes down the mistakes that have been on show for so long. */
  forgive(seconds = 0): void {
    for (const text of this.withClass("mistake")) {
      const { shownAt } = this.shown.get(text) as Note;
      if (performance.now() - shownAt >= seconds * 1000) this.remove(text);
    }
  }

  clear(): void {
    for (const text of this.shown.keys()) this.remove(text);
  }

  remove(text: string): void {
    const note = this.shown.get(text);
    if (note?.element.contains(document.activeElement)) find("#board .stage").focus();
    clearTimeout(note?.timer);
    note?.element.remove();
    this.shown.delete(text);
    this.root.hidden = !this.shown.size;
  }

  private withClass(name: string): string[] {
    const notes = [...this.shown].filter(([, { element }]) => element.classList.contains(name));
    return notes.map(([text]) => text);
  }
}
