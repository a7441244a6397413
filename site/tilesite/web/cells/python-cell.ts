/** One `<python-cell>` of templates/cell.html: its code, its buttons and its output. */

import { find, write } from "../ui/elements";
import { phrase } from "../ui/words";
import { Editor } from "./editor";
import { type Edit, keep } from "./edits";
import { OutputView } from "./output";

export type Activity = "idle" | "loading" | "waiting" | "running";

export class Cell {
  readonly name: string;
  readonly original: string;
  readonly view: OutputView;
  activity: Activity = "idle";
  /** The code that the present worker has run. */
  ran: string | null = null;
  /** The code that gave what the output shows. */
  shown: string;
  private readonly box: HTMLTextAreaElement;
  private readonly listing: HTMLElement;
  private readonly built: { listing: Node[]; output: Node[] };
  private editor?: Editor;
  private edit?: Edit;
  private notice = "";

  constructor(readonly element: HTMLElement) {
    this.name = element.dataset.name ?? "";
    this.box = find("textarea", element);
    this.listing = find(".highlight", element);
    this.original = this.shown = this.box.defaultValue;
    const output = find("output", element);
    this.view = new OutputView(output, element.dataset.explorer);
    this.built = { listing: [...this.listing.childNodes], output: [...output.childNodes] };
  }

  get text(): string {
    return this.box.value;
  }

  get isEditable(): boolean {
    return !this.box.closest("[hidden]");
  }

  startEditing(edit: Edit, isDisplaced: boolean, run: () => void): void {
    this.edit = edit;
    this.editor = new Editor(this.box, run);
    this.box.addEventListener("input", () => this.changed());
    // The reader may have been quicker than this script.
    if (this.text === this.original) {
      if (edit.text !== this.text) this.editor.text = edit.text;
    } else {
      this.setAside(edit.text);
      this.changed();
    }
    this.showText();
    this.tell(isDisplaced ? phrase("The author has changed this code since you edited it.") : "");
  }

  /** Back to the author's code and output. What the reader typed can be restored. */
  reset(): void {
    this.setAside(this.text);
    this.view.replace(...this.built.output);
    this.shown = this.original;
    this.type(this.original);
  }

  /** Brings back the version that was last set aside. Pressed again, it goes through the others. */
  restore(): void {
    const text = this.edit?.aside.pop();
    if (text === undefined) return;
    if (![text, this.original].includes(this.text)) this.edit?.aside.unshift(this.text);
    this.type(text);
    if (!this.edit?.aside.length) this.button("reset").focus();
  }

  /** A message that stays until the code is changed or run. */
  tell(notice: string): void {
    this.notice = notice;
  }

  showState(mayStop: boolean): void {
    const { element, activity } = this;
    element.dataset.state = activity;
    element.toggleAttribute("data-stale", this.shown !== this.text);
    if (element.hidden) return;
    // Not `disabled`, which would take the keyboard's focus away.
    this.button("stop").ariaDisabled = `${!mayStop}`;
    this.button("restore").hidden = !this.edit?.aside.length;
    const words = {
      idle: this.notice,
      loading: phrase("Waiting for Python…"),
      waiting: phrase("Waiting for other cells…"),
      running: phrase("Running…"),
    };
    write(find(".status", element), words[activity]);
  }

  private button(action: string): HTMLElement {
    return find(`.actions [data-action=${action}]`, this.element);
  }

  private setAside(text: string): void {
    if (!this.edit || text === this.original) return;
    this.edit.aside = [...this.edit.aside.filter((other) => other !== text), text];
  }

  private type(text: string): void {
    if (this.editor) this.editor.text = text;
    this.changed();
  }

  private changed(): void {
    if (!this.edit) return;
    this.edit.text = this.text;
    const isSafe = keep(this.edit) || this.text === this.original;
    this.tell(
      isSafe ? "" : phrase("This browser cannot keep your changes, so a reload will lose them."),
    );
    this.showText();
  }

  /** The listing is what is printed, and gives the author's code its colours. */
  private showText(): void {
    const isEdited = this.text !== this.original;
    this.element.toggleAttribute("data-edited", isEdited);
    this.listing.replaceChildren(...(isEdited ? [this.text] : this.built.listing));
  }
}
