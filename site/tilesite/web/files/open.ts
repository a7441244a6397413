/** Opens a pattern: typed or pasted here, picked, or dropped anywhere on the page. */

import type { Explorer } from "../explorer/api";
import { Mistake, messageOf, python } from "../python/client";
import { Complaint } from "../ui/complaint";
import { button, field, filePicker, hint, row, VERBATIM } from "../ui/controls";
import { make } from "../ui/elements";
import { awaitTable } from "./tables";

const PATIENCE_MS = 1000;

export function mount(root: HTMLElement, explorer: Explorer): void {
  const text = make("textarea", { ...VERBATIM, rows: 5 });
  text.placeholder = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";
  const rule = make("input", { ...VERBATIM, type: "text", placeholder: "The pattern’s own" });
  const complaint = new Complaint("open-complaint");
  const picker = filePicker((files) => complaint.about(() => explorer.read(...files)));

  async function open(file: Blob, fallbackName: string): Promise<void> {
    const start = file.slice(0, await python.call("files.most_bytes"));
    const data = new Uint8Array(await start.arrayBuffer());
    const opened = await python.call("files.opened", { data, rule: rule.value });
    await explorer.open(opened.fields, [opened.name ?? fallbackName, ...opened.comments]);
    // Left there, it would quietly overrule the next file too.
    rule.value = "";
  }

  explorer.accept(async (file) => {
    let unsay = () => {};
    const slow = setTimeout(() => {
      unsay = explorer.say(`Opening ${file.name}…`);
    }, PATIENCE_MS);
    try {
      await open(file, file.name);
    } catch (error) {
      awaitTable(file, messageOf(error));
      throw error instanceof Mistake && file.name
        ? new Mistake(`${file.name}: ${messageOf(error)}`)
        : error;
    } finally {
      clearTimeout(slow);
      unsay();
    }
    return true;
  }, true);

  const openText = () => complaint.about(() => explorer.read(new File([text.value], "")), text);
  text.oninput = () => complaint.clear();
  explorer.board.addEventListener("geometry", () => complaint.clear());
  text.onkeydown = ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) openText();
  };

  const form = make(
    "div",
    { className: "stack" },
    field("Pattern", text),
    field("Run it under", rule),
    button("Open", openText),
  );
  const typing = make("details", {}, make("summary", {}, "Type or edit a pattern"), form);
  explorer.onRefusedPaste((pasted) => {
    text.value = pasted;
    typing.open = true;
  });
  root.classList.add("stack");
  root.append(
    row(button("Choose a file…", () => picker.click())),
    hint(
      "Or drop or paste one on the board: RLE, plaintext, Life 1.05 or 1.06, macrocell, MCell, apgcode. If it needs a rule table, bring that too.",
    ),
    typing,
    complaint.element,
    picker,
  );
}
