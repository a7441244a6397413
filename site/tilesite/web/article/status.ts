/** A figure's messages. They are worked out from how things stand, so none hides another. */

import type { LifeBoard } from "../board/life-board";
import { watchRim } from "../patches/rim";
import { whyUnfit } from "../python/site";
import { make } from "../ui/elements";
import { phrase } from "../ui/words";
import type { Driver } from "./driver";

type About = "failure" | "waiting" | "board";

export class Status {
  /** About what the reader last did. */
  private readonly notices = new Set<string>();
  private rim = "";
  private readonly dismissed = new Set<string>();
  private readonly lines = new Map<string, HTMLElement>();

  constructor(
    private readonly board: LifeBoard,
    private readonly driver: Driver,
  ) {
    const tell = (event: Event) => this.tell((event as CustomEvent).detail);
    board.addEventListener("problem", tell);
    driver.addEventListener("refusal", tell);
    driver.addEventListener("change", () => this.show());
    driver.addEventListener("press", () => {
      this.notices.clear();
      // The reader needs to know again why a press does nothing.
      this.dismissed.delete(this.failure);
    });
    board.playback.addEventListener("change", () => this.show());
    watchRim(board, (text) => {
      this.dismissed.delete(this.rim);
      this.rim = text;
      this.show();
    });
  }

  /** Adds a message, which stays until it is dismissed or the reader does something more. */
  tell(text: string): void {
    this.notices.add(text);
    this.dismissed.delete(text);
    this.show();
  }

  retract(text: string): void {
    if (this.notices.delete(text)) this.show();
  }

  private get failure(): string {
    const recorded = this.board.recording && !this.board.held;
    const consolation = recorded ? phrase("Without it, only a recording can play.") : "";
    return `${this.driver.failure} ${consolation}`;
  }

  private show(): void {
    const { board, driver, lines } = this;
    const list = board.querySelector(".messages");
    if (!list || whyUnfit()) return;
    // Boards side by side would all say the same.
    const speaks = (board.closest(".boards")?.querySelector("life-board") ?? board) === board;
    const wanted = new Map<string, About>();
    if (driver.python === "failed" && (speaks || driver.awaited || !board.ready)) {
      wanted.set(this.failure, "failure");
    } else if (driver.awaited) wanted.set(phrase("Waiting for Python…"), "waiting");
    for (const text of [...this.notices, this.rim]) if (text) wanted.set(text, "board");
    for (const text of this.dismissed) wanted.delete(text);

    for (const [text, line] of lines) {
      if (wanted.has(text)) continue;
      if (line.contains(document.activeElement)) this.keepFocusNear();
      line.remove();
      lines.delete(text);
    }
    for (const [text, about] of wanted) {
      if (!lines.has(text)) lines.set(text, list.appendChild(this.line(text, about)));
    }
  }

  private line(text: string, about: About): HTMLElement {
    const words = make("span", {}, text);
    const line = make("p", { className: "message" }, words);
    line.dataset.about = about;
    if (about === "waiting") return line;
    // Any press on the board tries again, but a reader would not know that.
    if (about === "failure") {
      words.append(" ", make("button", { type: "button" }, phrase("Try again")));
    }
    const close = make("button", { type: "button", className: "dismiss" }, "×");
    close.ariaLabel = close.title = phrase("Dismiss");
    close.onclick = (event) => {
      event.stopPropagation();
      this.dismissed.add(text);
      this.show();
    };
    line.append(close);
    return line;
  }

  private keepFocusNear(): void {
    this.board.tabIndex = -1;
    this.board.focus({ preventScroll: true });
  }
}
