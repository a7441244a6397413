/** Shows a rule's curves, in a figure or in the explorer. Python draws them. */

import type { Curves } from "../python/declarations";
import { retrying } from "../python/retrying";
import { language } from "../ui/words";
import "./curves.css";

/** Gives a function that redraws `root`. Calls that come while it is busy are merged into one. */
export function curvesIn(root: Element, compute: () => Promise<Curves>): () => Promise<void> {
  return retrying(root.querySelector(".refusal") as Element, async () => {
    root.ariaBusy = "true";
    try {
      const { charts, weight, sensitivity } = await compute();
      (root.querySelector(".charts") as Element).innerHTML = charts.map(({ svg }) => svg).join("");
      for (const text of root.querySelectorAll("text")) {
        text.textContent = language.translated(text.textContent);
      }
      root.querySelectorAll(".charts > svg").forEach((chart, place) => {
        chart.ariaLabel = language.translated(charts[place].label);
      });
      root.querySelectorAll(".key b").forEach((number, place) => {
        number.textContent = language.translated([weight, sensitivity][place]);
      });
    } finally {
      root.ariaBusy = "false";
    }
  });
}
