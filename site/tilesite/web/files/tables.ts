/** Golly's rule tables: opening one, and the list of those that this browser keeps. */

import type { Explorer } from "../explorer/api";
import { python } from "../python/client";
import { Complaint } from "../ui/complaint";
import { button, filePicker, hint, row } from "../ui/controls";
import { make } from "../ui/elements";
import { download } from "./download";
import { forgetTable, keepTable, keptTables } from "./kept-tables";
import "./panels.css";

const HEAD_BYTES = 4096;

/** The last pattern that was refused, and a text that names the table for which it may wait. */
let refused: { file: File; clue: string } | null = null;

export function awaitTable(file: File, clue: string): void {
  refused = { file, clue };
}

/** A .rule file begins with @RULE, and the older kinds with the number of their states. */
export function isTableText(text: string): boolean {
  const first = text.split(/[\r\n]/).find((line) => !/^\s*(#|$)/.test(line)) ?? "";
  return /^\s*(@(RULE|TABLE|TREE)\b|(n_states|neighborhood)\s*:|num_states\s*=)/.test(first);
}

export async function isTable(file: File): Promise<boolean> {
  return (
    /\.(rule|table|tree)$/i.test(file.name) || isTableText(await file.slice(0, HEAD_BYTES).text())
  );
}

export function mount(root: HTMLElement, explorer: Explorer): void {
  const complaint = new Complaint("table-complaint");
  const picker = filePicker((files) => complaint.about(() => explorer.read(...files)));
  const current = make("div", { className: "stack" });
  const list = make("ul", { className: "kept-tables bare" });
  list.ariaLabel = "Tables kept in this browser";

  /** By its file's name, since its own may also be a known rule's. */
  const use = (name: string) => explorer.change({ rule: `${name}.rule` });

  /** With `more` files to come, the board is left for one of them to replace. */
  async function open(file: File, more: boolean): Promise<void> {
    const start = file.slice(0, await python.call("files.most_bytes"));
    const data = new Uint8Array(await start.arrayBuffer());
    const table = await python.call("tables.opened", { data, file: file.name });
    const lasts = keepTable(table);
    showList();
    if (more) return;
    const words = refused?.clue.toLowerCase().split(/[^\w.+-]+/) ?? [];
    const isAwaited = words.some(
      (word) => word.replace(/\.rule$/, "") === table.name.toLowerCase(),
    );
    if (refused && isAwaited) await explorer.read(refused.file);
    else await use(table.name);
    const fleeting = "This browser would not store it, so it is kept only while it is the rule.";
    const news = [`The rule is now ${table.name}, with ${table.summary}.`, ...table.warnings];
    explorer.say([...news, ...(lasts ? [] : [fleeting])].join(" "));
    await showCurrent();
  }

  function showList(): void {
    const entries = keptTables().map(({ name }) => {
      const chooser = button(name, () => complaint.about(() => use(name)));
      const isInUse = name === explorer.setup.rule;
      chooser.ariaPressed = String(isInUse);
      const forget = button("Forget", () => complaint.about(() => forgotten(name)), "quiet");
      Object.assign(forget, { ariaLabel: `Forget ${name}`, disabled: isInUse });
      return make("li", {}, chooser, forget);
    });
    list.replaceChildren(...entries);
    list.hidden = !entries.length;
  }

  function forgotten(name: string): Promise<unknown> {
    forgetTable(name);
    showList();
    return python.call("tables.forget", { name });
  }

  async function showCurrent(): Promise<void> {
    const table = await explorer.call("tables.in_use");
    current.hidden = !table;
    if (!table) return;
    const save = () => download(new Blob([table.text]), `${table.name}.rule`);
    current.replaceChildren(
      hint(`${table.name} has ${table.summary}.`),
      row(button("Save the table", save)),
    );
  }

  explorer.accept(async (file, more) => {
    if (!(await isTable(file))) return false;
    await open(file, more);
    return true;
  });
  explorer.onRefusedPaste((text) => awaitTable(new File([text], ""), text));
  explorer.board.addEventListener("geometry", () => {
    refused = null;
    complaint.clear();
  });
  explorer.watch(() => {
    showList();
    return showCurrent();
  }, root);
  root.classList.add("stack");
  root.append(
    list,
    current,
    row(button("Choose a table…", () => picker.click())),
    hint("Or drop or paste one of Golly’s .rule files on the board, alone or with its pattern."),
    complaint.element,
    picker,
  );
}
