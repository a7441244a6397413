/** The explorer's panels for patches: their size, and things to see. */

import type { Pose } from "../board/types";
import type { Explorer } from "../explorer/api";
import { python } from "../python/client";
import { make } from "../ui/elements";
import { grouped } from "../ui/numbers";
import "./panels.css";
import { watchRim } from "./rim";

/** The size of the patch, and the notice that a pattern has reached its rim. */
export function mountLevel(root: HTMLElement, explorer: Explorer): void {
  const notice = make("p", { className: "notice rim" });
  watchRim(explorer.board, (text) => {
    notice.textContent = text;
    if (text) explorer.notices.append(notice);
    else notice.remove();
  });

  keepPose(explorer);

  const select = make("select");
  const hint = make("p", { className: "hint" });
  root.append(make("label", { className: "field" }, "Size", select), hint);
  select.onchange = () =>
    explorer.attempt(() => explorer.change({ level: select.value }).finally(showLevel));
  const showLevel = () => {
    select.value = explorer.setup.level ?? "";
  };

  explorer.watch(async ({ tiling, level }) => {
    root.hidden = level === undefined;
    if (level === undefined) return;
    const counts = await python.call("patches.levels", { tiling, level });
    const options = counts.map(
      ([level, count]) =>
        new Option(count === null ? "Endless" : `Level ${level}: ${grouped(count)} tiles`, level),
    );
    select.replaceChildren(...options);
    showLevel();
    const curved = explorer.board.painter?.drag;
    const ends =
      level === "endless"
        ? "Tiles are made as the pattern or the view comes near, so there is no rim."
        : "A patch ends at its rim, and everything beyond counts as missing.";
    hint.textContent = `${ends}${
      curved ? " The tiles are all the same size: move the view to bring others to the middle." : ""
    }`;
  });
}

/** Puts the view of a hyperbolic board in links, and carries it over a change of rule. */
function keepPose(explorer: Explorer): void {
  const { board } = explorer;
  /** Tiles are named and laid anew at each level, so a pose belongs to one. */
  const ground = () => `${explorer.setup.tiling} ${explorer.setup.level}`;
  let last: { ground?: string; pose?: Pose } = {};
  const note = () => {
    last = { ground: ground(), pose: board.painter?.pose?.() };
  };
  const remember = explorer.keep("pose", {
    get: () => {
      const pose = board.painter?.pose?.();
      if (!pose?.some(Boolean)) return undefined;
      return pose.map((part) => (typeof part === "number" ? part.toFixed(9) : part)).join();
    },
    set: (text) => {
      const [x, y, angle, anchor] = (text ?? "0,0,0").split(",");
      board.painter?.setPose?.([Number(x), Number(y), Number(angle), anchor]);
      note();
      board.redraw();
    },
  });
  board.addEventListener("pose", () => {
    note();
    remember();
  });
  board.addEventListener("geometry", () => {
    if (ground() === last.ground) board.painter?.setPose?.(last.pose);
    note();
  });
}

export function mountExamples(root: HTMLElement, explorer: Explorer): void {
  const list = make("div", { className: "list sights" });
  root.append(list);
  explorer.watch(async () => {
    if (list.hasChildNodes()) return;
    const examples = await python.call("patches.examples");
    const buttons = examples.map(({ caption, fields }) => {
      const onclick = () =>
        explorer.attempt(() =>
          explorer.open({ ...fields, speed: "4", play: "1", follow: "1" }, caption),
        );
      const does = make("span", { className: "hint" }, caption[1]);
      return make("button", { type: "button", onclick }, make("span", {}, caption[0]), does);
    });
    list.replaceChildren(...buttons);
  }, root);
}
