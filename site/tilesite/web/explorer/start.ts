/** Opens the board, wires the page to it, and brings it back if the worker dies. */

import "../board/life-board";
import type { Fields } from "../board/types";
import { Mistake, messageOf, python } from "../python/client";
import { find, make, write } from "../ui/elements";
import { Commands } from "./commands";
import type { Entry } from "./entries";
import * as icons from "./icons";
import { choosePainters } from "./painting";
import { Pointing } from "./pointing";
import { Selecting } from "./selecting";
import * as settings from "./settings";
import { acceptDrops, mountPanels, mountTabs, offerConsole } from "./sidebar";
import { Tools } from "./tools";
import { mountTransport } from "./transport";
import { Waiting } from "./waiting";
import { Workbench } from "./workbench";

const ZOOM_STEP = Math.SQRT2;
/** A worker that dies again this soon would only die again, so the reader is asked first. */
const RELAPSE_SECONDS = 10;

export function startExplorer(): void {
  for (const [name, innerHTML] of Object.entries(icons)) {
    for (const place of document.querySelectorAll(`.glyph[data-icon="${name}"]`)) {
      Object.assign(place, { ariaHidden: "true", innerHTML });
    }
  }
  mountTabs();
  const bench = new Workbench();
  const { board, address, messages } = bench;
  const curtain = find("#curtain");
  const retry = find("button", curtain);
  const opening: Fields = JSON.parse(board.dataset.opening as string);
  const waiting = new Waiting(bench);
  let mounted = false;
  let crashedAt = -Infinity;
  choosePainters(board);
  watchPlayButton(bench);

  function drawCurtain(text: string, failed: boolean): void {
    write(find("p", curtain), text);
    [curtain.hidden, retry.hidden] = [false, !failed];
  }

  /** A link that is refused leaves the usual board, and stays in the address to be corrected. */
  async function openFirst(entry: Entry): Promise<[Fields, refusal?: string]> {
    try {
      const fields = address.fields() ?? entry.read() ?? opening;
      await board.open(fields);
      return [fields];
    } catch (error) {
      if (!(error instanceof Mistake)) throw error;
      await board.open(opening);
      return [opening, error.message];
    }
  }

  async function begin(): Promise<void> {
    drawCurtain("Starting Python…", false);
    try {
      await address.take(async (entry) => {
        const [fields, refusal] = await openFirst(entry);
        address.apply(fields);
        if (!mounted) mount(bench);
        mounted = true;
        // By the time that Python answers this, it has also said where the camera should be.
        await board.ask("wait");
        curtain.hidden = true;
        if (refusal) messages.complain(`This link could not be opened. ${refusal}`);
        return refusal === undefined;
      });
      await waiting.release(bench.attempt(() => bench.arrive()));
    } catch (error) {
      drawCurtain(messageOf(error), true);
    }
  }

  retry.addEventListener("click", begin);
  python.addEventListener("crash", async () => {
    const relapsed = performance.now() - crashedAt < RELAPSE_SECONDS * 1000;
    crashedAt = performance.now();
    messages.stop();
    waiting.hold();
    board.fail("Python stopped.");
    if (relapsed || !mounted) return drawCurtain("Python stopped, and the board is kept.", true);
    await begin();
    if (!board.ready) return;
    bench.say("Python stopped, and has started again with the board as it was, but no Undo.");
  });
  begin();
}

/** Keeps the button's name true. */
function watchPlayButton({ board }: Workbench): void {
  const { playback } = board;
  const button = find("[data-command=play]");
  playback.addEventListener("change", () => {
    button.classList.toggle("playing", playback.playing);
    write(find("span:last-child", button), playback.playing ? "Pause" : "Play");
  });
}

function mount(bench: Workbench): void {
  const commands = new Commands(bench);
  mountTransport(bench, commands);
  mountView(bench, commands);
  const selecting = new Selecting(bench, commands);
  new Tools(bench, commands, selecting, new Pointing(bench, selecting));
  settings.mountSoup(bench, commands);
  settings.mountSharing(bench, commands);
  settings.mountCounting(bench);
  settings.mountColours(bench);
  settings.mountAbout(bench);
  settings.mountGraph(bench);
  mountRemarks(bench);
  mountPanels(bench);
  offerConsole(bench);
  acceptDrops(bench);
  for (const button of document.querySelectorAll("#go [data-close], #help [data-close]")) {
    button.addEventListener("click", () => button.closest("dialog")?.close());
  }
}

/** What Python has to say of the board as it is now. */
function mountRemarks(bench: Workbench): void {
  for (const id of ["warnings", "remarks"] as const) {
    const className = id === "warnings" ? "notice mistake" : "notice";
    const notice = make("p", { className, id, hidden: true });
    bench.notices.append(notice);
    bench.onFrame((status) => {
      write(notice, status[id].join(" "));
      notice.hidden = !status[id].length;
    });
  }
}

function mountView(bench: Workbench, commands: Commands): void {
  const { viewpoint } = bench;
  const follow = () => viewpoint.follow(!viewpoint.following);
  commands.add("Looking", {
    "zoom-in": { says: "Zoom in", keys: ["]"], run: () => viewpoint.zoom(ZOOM_STEP) },
    "zoom-out": { says: "Zoom out", keys: ["["], run: () => viewpoint.zoom(1 / ZOOM_STEP) },
    fit: { says: "Fit the pattern", keys: ["f"], run: () => viewpoint.fit() },
    follow: { says: "Follow the pattern", keys: ["t"], run: follow },
    help: { says: "Help", keys: ["?"], run: () => find<HTMLDialogElement>("#help").showModal() },
  });
  const remember = bench.keep("view", viewpoint.setting);
  viewpoint.addEventListener("moved", () => {
    commands.mark("pressed", { follow: viewpoint.following });
    remember();
  });
  bench.keep("follow", {
    get: () => (viewpoint.following ? "1" : undefined),
    set: (text) => (text === "1" || viewpoint.following) && viewpoint.follow(text === "1"),
  });
}
