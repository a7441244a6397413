import { figureBoard } from "../article/figure-board";
import { sayCounts } from "../article/readout";
import type { LifeBoard } from "../board/life-board";
import { drawingIn, startOf } from "../lesson/start";
import { messageOf, python, WorkerLost } from "../python/client";
import type { Goal, Verdict } from "../python/declarations";
import { find } from "../ui/elements";
import { ifStorageWorks } from "../ui/storage";
import { language, phrase } from "../ui/words";

/** Short enough that the other figures still get their turns. */
const SLICE_SECONDS = 0.05;
const VERSION = "1";

for (const root of document.querySelectorAll<HTMLElement>(".attempt")) {
  const board = find<LifeBoard>("life-board", root);
  const figure = figureBoard(board);
  const goal: Goal = JSON.parse(root.dataset.goal ?? "");
  const page = location.pathname.replace(/index\.html$/, "");
  const key = `tilelife-exercise ${page} ${root.dataset.key}`;
  const badge = root.closest(".exercise")?.querySelector<HTMLElement>(".solved");
  /** Counts checks and edits. A check whose number has passed is dropped. */
  let turn = 0;
  let judged = "";

  const say = (text: string, solved?: boolean) => {
    find(".verdict", root).textContent = text;
    root.dataset.solved = String(solved ?? "");
  };
  const recall = (solved: boolean) => {
    if (solved) ifStorageWorks(() => localStorage.setItem(key, VERSION));
    solved ||= ifStorageWorks(() => localStorage.getItem(key)) === VERSION;
    if (badge && solved) badge.hidden = false;
  };
  recall(false);

  async function judge(mine: number): Promise<Verdict | null> {
    const fields = await figure.driver.inTurn(() => startOf(figure));
    const trial = await python.open("lesson.Trial", { fields, goal });
    try {
      let verdict: Verdict | null = null;
      while (!verdict && mine === turn) {
        verdict = await trial.call("advance", { seconds: SLICE_SECONDS });
      }
      return verdict;
    } finally {
      trial.close();
    }
  }

  find(".check", root).addEventListener("click", async () => {
    const mine = ++turn;
    judged = JSON.stringify(drawingIn(figure.driver.history));
    say(phrase("Checking…"));
    try {
      // After a crash, its turn comes again when the board is back.
      const verdict = await judge(mine).catch((error) =>
        error instanceof WorkerLost ? judge(mine) : Promise.reject(error),
      );
      if (!verdict || mine !== turn) return;
      const opening = verdict.solved ? phrase("Well done!") : phrase("Not yet.");
      say([opening, ...verdict.sentences.map(language.translated)].join(" "), verdict.solved);
      recall(verdict.solved);
    } catch (error) {
      if (mine === turn) say(messageOf(error));
    }
  });

  // A verdict stays while its pattern plays, and goes when that is changed.
  const review = () => {
    if (JSON.stringify(drawingIn(figure.driver.history)) === judged) return;
    turn++;
    say("");
  };
  // Reset takes the drawing away and puts it back, all in one go.
  figure.driver.addEventListener("press", () => queueMicrotask(review));
  board.addEventListener("changed", () => {
    turn++;
    say("");
  });

  // Here Reset goes back to the reader's drawing, so that they can watch it and then mend it.
  const rewind = (event: Event) => {
    if (!(event.target as Element).closest("[data-action=reset]")) return;
    event.stopPropagation();
    const { history } = figure.driver;
    let drawing = drawingIn(history);
    // From there it goes back to before the drawing first ran, and then to the exercise's own start.
    if (history.at(-1)?.name !== "advance" && !board.playback.playing) {
      const ran = drawing.findIndex(({ name }) => name === "advance");
      if (ran >= 0) drawing = drawing.slice(0, ran);
      else if (figure.settings.fields.rle) drawing = [];
    }
    board.playback.pause();
    const done = [figure.act("reset"), ...drawing.map((each) => figure.driver.act(each))];
    Promise.all(done).then(() => sayCounts(figure.board));
  };
  root.addEventListener("click", rewind, { capture: true });
}
