/** The tabs beside the board. The document fires `tab` when one opens. */

import { find, make } from "../ui/elements";
import { imported } from "../ui/imported";
import { PANELS } from "./panels";
import type { Workbench } from "./workbench";

/** As in styles/frame.css. On a narrow screen a tab takes half the board, so none starts open. */
const WIDE = matchMedia("(width >= 900px)");

export function mountTabs(): void {
  const buttons = [...document.querySelectorAll<HTMLElement>("[data-tab]")];
  function open(chosen: HTMLElement | null): void {
    for (const button of buttons) {
      button.ariaExpanded = String(button === chosen);
      find(`#tab-${button.dataset.tab}`).hidden = button !== chosen;
    }
    document.dispatchEvent(new Event("tab"));
  }
  for (const button of buttons) {
    button.addEventListener("click", () => open(button.ariaExpanded === "true" ? null : button));
  }
  open(WIDE.matches ? buttons[0] : null);
}

/** One panel's failure does not keep the others from mounting. */
export function mountPanels(bench: Workbench): void {
  for (const [tab, panels] of Object.entries(PANELS)) {
    for (const [heading, mount] of Object.entries(panels)) {
      const root = make("div", { className: "panel" });
      find(`[data-panels="${tab}"]`).before(make("section", {}, make("h2", {}, heading), root));
      bench.attempt(() => mount(root, bench));
    }
  }
}

/** The console is fetched when its tab is opened. */
export function offerConsole(bench: Workbench): void {
  const tab = find("#tab-python");
  async function open(): Promise<void> {
    if (tab.hidden) return;
    const panel = await imported(() => import("./console/panel")).catch(() => undefined);
    if (panel) panel.mount(tab, bench);
    else bench.messages.complain("The console could not be fetched. Check your connection.");
  }
  document.addEventListener("tab", open);
  open();
}

export function acceptDrops(bench: Workbench): void {
  const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  const highlight = (on: boolean) => document.body.classList.toggle("dropping", on);
  document.addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    highlight(true);
  });
  document.addEventListener("dragleave", () => highlight(false));
  document.addEventListener("drop", (event) => {
    highlight(false);
    if (!carriesFiles(event)) return;
    event.preventDefault();
    bench.attempt(() => bench.read(...(event.dataTransfer?.files ?? [])));
  });
}
