import { keeperOf } from "../article/keeping";
import { python } from "../python/client";
import { curvesIn } from "../ships/curves";

for (const figure of document.querySelectorAll<HTMLElement>(".typed-curves")) {
  const fixed = JSON.parse(figure.dataset.fields ?? "");
  const tiling = figure.querySelector("select") as HTMLSelectElement;
  const rule = figure.querySelector("input") as HTMLInputElement;
  const redraw = curvesIn(figure.querySelector(".curves") as Element, () => {
    const fields = { ...fixed, tiling: tiling.value, rule: rule.value };
    return python.call("curves.of_fields", { fields });
  });
  figure.addEventListener("input", redraw);
  keeperOf(figure);
}
