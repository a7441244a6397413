/** A rule with several states, typed as rows. */

import type { Explorer } from "../explorer/api";
import { messageOf } from "../python/client";
import { button, field, hint } from "../ui/controls";
import { make } from "../ui/elements";
import "./panels.css";

export function mount(root: HTMLElement, explorer: Explorer): void {
  const rows = make("textarea", { rows: 6, spellcheck: false });
  rows.placeholder = "0, n1>=1, n2>=1 -> 3\n1 -> 1";
  const error = make("p", { className: "error", role: "alert" });
  const apply = () => {
    error.textContent = "";
    explorer.change({ rule: rows.value, reading: "absolute" }).catch((problem) => {
      error.textContent = messageOf(problem);
    });
  };
  root.append(
    field("Rows", rows),
    hint(
      "A row is a tile's own state, conditions such as n2>=1 (at least one neighbour in state 2), " +
        "and its next state. The first row that matches wins; with none, the tile becomes 0.",
    ),
    button("Use these rows", apply),
    error,
  );

  let shown = "";
  explorer.watch(async ({ rule }) => {
    if (rule === shown) return;
    shown = rule;
    rows.value = (await explorer.call("rule_editor.describe")).rows ?? rows.value;
  }, root);
}
