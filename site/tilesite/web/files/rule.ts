/** The rule editor: type a rule, pick one by name, or toggle its counts. */

import type { Explorer, Setup } from "../explorer/api";
import type { Given } from "../python/calls";
import type { CountControls, CountRow, Functions, RuleChoice } from "../python/declarations";
import { Complaint } from "../ui/complaint";
import { field, hint, row, VERBATIM } from "../ui/controls";
import { make } from "../ui/elements";
import "./panels.css";

const HALVES = { birth: "Born with", survival: "Survives with" };
type Half = keyof typeof HALVES;

export function mount(root: HTMLElement, explorer: Explorer): void {
  new RuleEditor(root, explorer);
}

class RuleEditor {
  private readonly text = make("input", { ...VERBATIM, type: "text", enterKeyHint: "done" });
  private readonly names = make("select");
  private readonly description = hint();
  private readonly complaint = new Complaint("rule-complaint");
  private readonly counts = make("div", { className: "rule-counts" });
  private named: RuleChoice[] = [];
  /** The text as it was last shown or entered. */
  private settled = "";
  private edits: Promise<unknown> = Promise.resolve();

  constructor(
    root: HTMLElement,
    private readonly explorer: Explorer,
  ) {
    const { text, names } = this;
    text.ariaLabel = "Rule";
    text.onchange = () => {
      const rule = text.value;
      this.settled = rule;
      this.apply(async () => ({ rule }), text);
    };
    names.onchange = () => {
      const { changes } = this.named[names.selectedIndex - 1];
      this.apply(async () => changes);
    };
    root.classList.add("stack");
    root.append(
      text,
      this.complaint.element,
      field("Named rules", names),
      this.description,
      this.counts,
    );
    explorer.watch(() => {
      this.complaint.clear();
      this.showText();
      return this.show();
    }, root);
  }

  /** Edits queue, so that each of several quick toggles starts from the one before. */
  private apply(changes: () => Promise<Partial<Setup>>, typedIn?: HTMLElement): void {
    const { explorer } = this;
    this.edits = this.edits.then(async () => {
      const applied = await this.complaint.about(
        async () => explorer.change(await changes()),
        typedIn,
      );
      if (applied) this.showText();
      else if (!typedIn) await explorer.attempt(() => this.show());
    });
  }

  /** The reader may have started on another rule while the worker was busy. */
  private showText(): void {
    const { text } = this;
    if (text === document.activeElement && text.value !== this.settled) return;
    text.value = this.settled = this.explorer.setup.rule;
  }

  private edit<Name extends "toggled" | "with_spans" | "with_number">(
    name: Name,
    given: Given<Functions[`rule_editor.${Name}`], "board">,
    typedIn?: HTMLElement,
  ): void {
    const ask = () => this.explorer.call(`rule_editor.${name}`, ...given);
    this.apply(async () => ({ rule: String(await ask()) }), typedIn);
  }

  private async show(): Promise<void> {
    const { named, counts } = await this.explorer.call("rule_editor.describe");
    const { rule, tiling } = this.explorer.setup;
    const current = named.findIndex(
      ({ changes }) => changes.rule === rule && (changes.tiling ?? tiling) === tiling,
    );
    if (named.length !== this.named.length) {
      const options = named.map(({ name }) => make("option", {}, name));
      this.names.replaceChildren(make("option", { disabled: true }, "Choose…"), ...options);
    }
    this.named = named;
    this.names.selectedIndex = current + 1;
    this.description.textContent = named[current]?.description ?? "";
    this.replaceCounts(counts ? this.controlsFor(counts) : []);
  }

  /** Controls that are still wanted stay, so that neither the focus nor a click is lost. */
  private replaceCounts(fresh: Node[]): void {
    const next = make("div", {}, ...fresh);
    const inputs = (parent: HTMLElement) => [...parent.querySelectorAll("input")];
    const [held, wanted] = [inputs(this.counts), inputs(next)];
    if (next.textContent === this.counts.textContent && held.length === wanted.length) {
      wanted.forEach(({ value, checked, indeterminate }, k) => {
        const isBeingTyped = held[k] === document.activeElement && held[k].defaultValue === value;
        if (!isBeingTyped) Object.assign(held[k], { value, defaultValue: value });
        Object.assign(held[k], { checked, indeterminate });
      });
      return;
    }
    const focused = held.find((input) => input === document.activeElement)?.name;
    this.counts.replaceChildren(...fresh);
    wanted.find(({ name }) => name === focused)?.focus();
  }

  private controlsFor(counts: CountControls): Node[] {
    const number = (label: string, name: "states" | "reach") => {
      const input = make("input", { type: "number", name });
      const { value, min, max } = counts[name];
      Object.assign(input, { defaultValue: value, min, max });
      input.onchange = () => this.edit("with_number", [{ name, text: input.value }], input);
      return field(label, input);
    };
    return [
      ...counts.rows.map((each) => this.rowFor(each)),
      row(number("States", "states"), number("Range", "reach")),
    ];
  }

  private rowFor(counts: CountRow): Node {
    const title = `${counts.shape ?? "Live neighbours"}, out of ${counts.most}`;
    const legend = make("legend", {}, title);
    const halves = (["birth", "survival"] as const).map((half) => this.halfFor(counts, half));
    return make("fieldset", { className: "rule-row bare" }, legend, ...halves);
  }

  private halfFor({ sides, most, partly, ...halves }: CountRow, half: Half): Node {
    const chosen = halves[half];
    const name = `${half}-${sides}`;
    if (typeof chosen === "string") {
      const spans = make("input", { ...VERBATIM, type: "text", name, defaultValue: chosen });
      spans.onchange = () => this.edit("with_spans", [{ sides, half, spans: spans.value }], spans);
      return field(HALVES[half], spans);
    }
    const toggles = Array.from({ length: most + 1 }, (_, count) => {
      const box = make("input", { type: "checkbox", name: `${name}-${count}` });
      box.checked = chosen.includes(count);
      box.indeterminate = partly?.[half].includes(count) ?? false;
      box.ariaLabel = `${HALVES[half]} ${count}`;
      box.onchange = () => this.edit("toggled", [{ sides, half, count }]);
      return make("label", {}, box, make("span", {}, String(count)));
    });
    const title = make("span", { className: "hint" }, HALVES[half]);
    return make("div", { className: "rule-toggles toggles" }, title, ...toggles);
  }
}
