/** Shows a rule's curves, in a figure or in the explorer. Python draws them. */

import { messageOf } from "../python/client";
import type { Curves } from "../python/declarations";
import { oneAtATime } from "../ui/one-at-a-time";
import { language } from "../ui/words";
import "./curves.css";

/** Gives a function that redraws `root`. Calls that come while it is busy are merged into one. */
export function curvesIn(root: Element, compute: () => Promise<Curves>): () => Promise<void> {
  return oneAtATime(async () => {
    root.ariaBusy = "true";
    let refusal = "";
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
    } catch (error) {
      refusal = messageOf(error);
    }
    root.querySelector(".refusal")?.replaceChildren(refusal);
    root.ariaBusy = "false";
  });
}
