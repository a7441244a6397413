/** Says what the pattern is, or becomes. */

import type { Explorer, Task } from "../explorer/api";
import { button, hint, row } from "../ui/controls";
import { make } from "../ui/elements";
import { grouped } from "../ui/numbers";
import "./panels.css";

const FIRST_LIMIT = 10_000;
const SLICE_SECONDS = 0.05;

export function mount(root: HTMLElement, explorer: Explorer): void {
  const answer = make("p", { className: "finding identity", role: "status" });
  const details = make("dl", { className: "finding particulars" });
  let limit = FIRST_LIMIT;
  /** Counts the questions, and the changes of pattern, so that a late answer is not shown. */
  let patterns = 0;

  const further = button("Look further", () => begin(limit * 10));
  const forget = () => {
    answer.textContent = "";
    details.replaceChildren();
    further.hidden = true;
    patterns++;
  };
  const begin = (generations: number) => {
    forget();
    limit = generations;
    explorer.task(identify);
  };

  async function identify(task: Task): Promise<void> {
    const asked = patterns;
    const inquiry = await explorer.startOnHistory("identify.Inquiry", { limit });
    explorer.stamp(true).onabort = () => asked === patterns && forget();
    try {
      while (!task.stopped && asked === patterns) {
        const progress = await inquiry.call("advance", { seconds: SLICE_SECONDS });
        const searched = grouped(progress.searched);
        task.report(`Looked at ${searched} generations`, progress.searched / limit);
        if (asked !== patterns) return;
        if (task.stopped) answer.textContent = `Stopped after ${searched} generations.`;
        if (!progress.description) continue;
        answer.textContent = progress.description;
        for (const [label, text] of progress.details) {
          details.append(make("dt", {}, label), make("dd", {}, text));
        }
        further.hidden = progress.known;
        details.scrollIntoView({ block: "nearest" });
        answer.scrollIntoView({ block: "nearest" });
        return;
      }
    } finally {
      inquiry.close();
    }
  }

  forget();
  root.classList.add("stack");
  root.append(
    hint("Runs a copy of the selection, or else the whole board, and says what it becomes."),
    row(
      button("Identify", () => begin(FIRST_LIMIT), "primary"),
      further,
    ),
    answer,
    details,
  );
}
