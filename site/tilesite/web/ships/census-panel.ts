/** The census: the objects that the pattern leaves, or that many soups do. */

import type { Fields } from "../board/types";
import type { Explorer, Task } from "../explorer/api";
import type { Methods } from "../python/calls";
import { python, type Remote } from "../python/client";
import type { CensusRow } from "../python/declarations";
import { button, hint, row } from "../ui/controls";
import { make } from "../ui/elements";
import { grouped } from "../ui/numbers";
import "../files/panels.css";
import "./census.css";

type Count = Remote<Methods<"census.Count">>;

const SLICE_SECONDS = 0.05;
const SOUPS = 1000;
const ROWS_AT_A_TIME = 12;

export function mount(root: HTMLElement, explorer: Explorer): void {
  const summary = make("p", { className: "finding", role: "status" });
  const list = make("ol", { className: "census bare" });
  const more = button("Show more", () => explorer.attempt(() => shown && show(shown)));
  const earlier = hint("This census is of the board that you had before you opened an object.");
  let shown: Count | null = null;
  let asked = 0;
  /** While an object is on its way from the list, which stays so that the next can be opened. */
  let opening = 0;
  let stamp: AbortSignal | undefined;

  function lastWhile(latest: AbortSignal): void {
    stamp = latest;
    latest.onabort = () => stamp === latest && !opening && forget();
  }

  async function open(fields: Fields, caption: string[]): Promise<void> {
    opening++;
    try {
      await explorer.open(fields, caption);
      earlier.hidden = !shown;
    } finally {
      opening--;
      if (stamp) lastWhile(explorer.stamp());
    }
  }

  function forget(): void {
    shown?.close();
    shown = null;
    stamp = undefined;
    asked++;
    summary.textContent = "";
    list.replaceChildren();
    earlier.hidden = summary.hidden = list.hidden = more.hidden = true;
  }

  async function take(task: Task, soups: number): Promise<void> {
    forget();
    const mine = asked;
    const count = await explorer.start("census.Count", { soups });
    if (mine !== asked) return count.close();
    shown = count;
    if (!soups) lastWhile(explorer.stamp());
    let done = false;
    while (!done && !task.stopped && shown === count) {
      const progress = await count.call("advance", { seconds: SLICE_SECONDS });
      task.report(progress.doing, progress.share);
      done = progress.done;
    }
    if (shown !== count) return;
    // The soups that were finished are a census too.
    if (done || soups) await show(count);
    else summary.textContent = "Stopped before the pattern had settled.";
    if (shown !== count) return;
    summary.hidden = false;
    root.scrollIntoView({ block: "nearest" });
  }

  async function show(count: Count): Promise<void> {
    const start = list.childElementCount;
    const page = await count.call("page", { start, count: ROWS_AT_A_TIME });
    if (shown !== count || start !== list.childElementCount) return;
    summary.textContent = page.summary;
    list.append(...page.rows.map(item));
    list.hidden = !page.sorts;
    more.hidden = list.childElementCount >= page.sorts;
  }

  function item(entry: CensusRow): HTMLElement {
    const { name, nickname, description } = entry;
    const fields = { rle: entry.full_name, play: "1", ...(entry.moves && { follow: "1" }) };
    const caption = [nickname || description, name];
    const opener = button("", () => explorer.attempt(() => open(fields, caption)), "quiet");
    opener.title = `Open ${entry.full_name}`;
    opener.append(
      make("img", { src: `data:image/svg+xml,${encodeURIComponent(entry.picture)}`, alt: "" }),
      make(
        "span",
        { className: "what" },
        make("strong", {}, nickname || description),
        ...(nickname ? [make("small", {}, description)] : []),
        make("code", {}, name),
      ),
      make(
        "span",
        { className: "how-many" },
        make("strong", {}, grouped(entry.count)),
        make("small", {}, entry.percent),
      ),
    );
    return make("li", {}, opener);
  }

  let setting = "";
  explorer.watch(({ tiling, rule, neighbours, reading, level, surface, size }) => {
    const now = [tiling, explorer.edition, rule, neighbours, reading, level, surface, size].join();
    if (now !== setting && !opening) forget();
    setting = now;
  });
  python.addEventListener("crash", forget);
  forget();
  root.classList.add("stack");
  root.append(
    hint("Runs a copy until it settles, and counts the objects in its ash. Press one to open it."),
    row(
      button("Census", () => explorer.task((task) => take(task, 0)), "primary"),
      button(`Count ${grouped(SOUPS)} soups`, () => explorer.task((task) => take(task, SOUPS))),
    ),
    earlier,
    summary,
    list,
    more,
  );
}
