import { keeperOf } from "../article/keeping";
import { Mistake, python } from "../python/client";
import type { ShapeCounts } from "../python/declarations";
import { retrying } from "../python/retrying";
import { find } from "../ui/elements";

function show(column: Element, rows: ShapeCounts[]): void {
  column.querySelectorAll(".shape").forEach((shape, index) => {
    const row = rows[index];
    shape.querySelector("code")?.replaceChildren(row.rule);
    for (const half of ["birth", "survival"] as const) {
      shape.querySelectorAll(`[data-half=${half}] i`).forEach((chip, count) => {
        chip.toggleAttribute("data-on", row[half].includes(count));
      });
    }
  });
}

for (const typed of document.querySelectorAll(".readings .typed")) {
  const ground = JSON.parse(typed.parentElement?.dataset.ground ?? "");
  const columns = [...typed.querySelectorAll<HTMLElement>("[data-reading]")];
  const input = find<HTMLInputElement>("input", typed);
  const redraw = retrying(find(".refusal", typed), async () => {
    const rule = input.value;
    const ask = ({ dataset: { reading } }: HTMLElement) =>
      python.call("readings.table", { ...ground, rule, reading });
    const tables = await Promise.all(columns.map(ask)).catch((error) => {
      input.ariaInvalid = String(error instanceof Mistake);
      throw error;
    });
    input.ariaInvalid = "false";
    for (const [place, column] of columns.entries()) show(column, tables[place]);
  });
  input.addEventListener("input", redraw);
  keeperOf(typed);
}
