/** The bar under the board: running, speed, the counts, and going to a generation. */

import { generationOf, populationOf } from "../board/counts";
import { Mistake } from "../python/client";
import { find, write } from "../ui/elements";
import { brief, grouped } from "../ui/numbers";
import { reducedMotion } from "../ui/stillness";
import { capitalised } from "../ui/words";
import { badSetting } from "./address";
import type { Commands } from "./commands";
import type { Workbench } from "./workbench";

const SPEEDS = [1, 2, 3, 5, 10, 15, 20, 30, 60, 120, 250, 500, 1000, 2500, 10_000, Infinity];
const USUAL_SPEED = 15;
const LONGEST_STEP = 64;
/** Pixels of the bar's counts: what the rule and the Help button need, and what a digit does. */
const BESIDE_COUNTS = 190;
const DIGIT = 11;
/** Steps that follow as quickly as a held key repeats are undone together. */
const REPEAT_SECONDS = 0.12;

export function mountTransport(bench: Workbench, commands: Commands): void {
  const { board } = bench;
  const { playback } = board;
  const generation = () => generationOf(board.frame);
  const [changeSpeed, showSpeed] = mountSpeed(bench);
  const changeStep = mountStep(bench, showSpeed);
  const askWhere = mountGoTo(bench);

  let pressedAt = 0;

  async function pausedTo(act: () => Promise<unknown>): Promise<void> {
    playback.pause();
    const repeats = performance.now() - pressedAt < REPEAT_SECONDS * 1000;
    pressedAt = performance.now();
    await Promise.all([repeats || board.ask("history.new_stretch"), act()]);
    bench.speak(`Generation ${generation()}, population ${populationOf(board.frame)}`);
  }

  /** A long step may take a while, so it shows progress and can be stopped. */
  function leap(direction: bigint): Promise<void> {
    const goal = (bench.address.goal ?? generation()) + (direction << BigInt(board.power));
    const earliest = BigInt(bench.status.earliest);
    bench.address.claim();
    return bench.goTo(goal < earliest ? earliest : goal);
  }

  commands.add("Running", {
    play: {
      says: "Play or pause",
      keys: ["enter"],
      async run() {
        if (playback.playing) return playback.pause();
        const begun = bench.act("history.new_stretch");
        playback.play();
        await begun;
      },
    },
    step: {
      says: "Step",
      keys: [" "],
      run: () =>
        pausedTo(() => (board.power ? leap(1n) : bench.act("advance", { generations: 1 }))),
    },
    back: {
      says: "Go back one step",
      keys: ["b", "Shift+ "],
      run: () => pausedTo(() => (board.power ? leap(-1n) : bench.act("history.back"))),
    },
    reset: {
      says: "Reset to the start",
      keys: ["r"],
      run: () => pausedTo(() => bench.act("history.reset")),
    },
    go: { says: "Go to a generation", keys: ["g"], run: askWhere },
    faster: { says: "Faster", keys: ["+", "="], run: () => changeSpeed(1) },
    slower: { says: "Slower", keys: ["-", "_"], run: () => changeSpeed(-1) },
    longer: { says: "Double the step", keys: [")", "0"], run: () => changeStep(1) },
    shorter: { says: "Halve the step", keys: ["(", "9"], run: () => changeStep(-1) },
  });

  const remember = bench.keep("play", {
    get: () => (playback.playing ? "1" : undefined),
    set(text = "") {
      if (/^(1|true|yes)$/i.test(text) && !reducedMotion.matches) playback.play();
      else playback.pause();
    },
  });
  playback.addEventListener("change", remember);

  let digits = 9;
  function showCounts(): void {
    for (const [id, count] of [
      ["#generation", generation()],
      ["#population", populationOf(board.frame)],
    ] as const) {
      write(find(id), brief(count, digits));
      find(id).title = grouped(count);
    }
  }
  new ResizeObserver(([{ contentRect }]) => {
    digits = Math.min(13, Math.max(9, (contentRect.width - BESIDE_COUNTS) / 2 / DIGIT));
    showCounts();
  }).observe(find(".bar .counts"));

  bench.onFrame(({ name, setup, earliest }) => {
    showCounts();
    const { id, name: tiling = "" } = board.geometry ?? {};
    const title = name || (tiling === id ? id : capitalised(tiling));
    write(find("#title b"), title);
    const rule = setup.neighbours === "edge" ? `${setup.rule} by edge` : setup.rule;
    write(find("#title span"), [rule, ...(name ? [tiling] : [])].join(" · "));
    find("#title").title = `${title}: ${rule}`;
    commands.mark("disabled", { back: generation() <= BigInt(earliest) });
  });
}

/** Gives a function that moves the speed by some notches, and one that shows it afresh. */
function mountSpeed(bench: Workbench): [(notches: number) => void, () => void] {
  const { playback } = bench.board;
  const slider = find<HTMLInputElement>("#speed");
  slider.max = String(SPEEDS.length - 1);

  function show(speed: number): void {
    playback.speed = speed;
    slider.valueAsNumber = SPEEDS.findIndex((notch) => notch >= speed);
    const isMax = speed === Infinity;
    slider.ariaValueText = isMax ? "As fast as possible" : `${speed} steps a second`;
    const unit = bench.board.power ? "steps" : "gen";
    write(find(".speed span"), isMax ? "max" : `${grouped(speed)} ${unit}/s`);
  }

  const remember = bench.keep("speed", {
    get() {
      if (playback.speed === USUAL_SPEED) return undefined;
      return playback.speed === Infinity ? "max" : String(playback.speed);
    },
    set(text = String(USUAL_SPEED)) {
      const speed = text.toLowerCase() === "max" ? Infinity : Number(text);
      show(speed > 0 ? speed : USUAL_SPEED);
      if (!(speed > 0)) throw badSetting("speed", text, "steps a second, or max");
    },
  });

  function move(notches: number): void {
    show(SPEEDS[slider.valueAsNumber + notches] ?? playback.speed);
    remember();
  }
  slider.addEventListener("input", () => move(0));
  return [move, () => show(playback.speed)];
}

/** Gives the function that doubles the step so many times. */
function mountStep(bench: Workbench, changed: () => void): (doublings: number) => void {
  const { board } = bench;
  const menu = find<HTMLSelectElement>("#step");
  for (let power = 0; power <= LONGEST_STEP; power++) {
    menu.add(new Option(power < 10 ? `×${2 ** power}` : `2^${power}`));
  }

  function show(power: number): void {
    board.power = menu.selectedIndex = Math.max(0, Math.min(LONGEST_STEP, power));
    changed();
  }

  const remember = bench.keep("step", {
    get: () => (board.power ? `2^${board.power}` : undefined),
    set(text = "1") {
      const power = text.startsWith("2^") ? Number(text.slice(2)) : Math.log2(Number(text));
      const isOffered = power in menu.options;
      show(isOffered ? power : 0);
      if (!isOffered) throw badSetting("step", text, `a power of two up to 2^${LONGEST_STEP}`);
    },
  });

  function move(doublings: number): void {
    show(menu.selectedIndex + doublings);
    remember();
  }
  menu.addEventListener("change", () => move(0));
  return move;
}

/** Gives the function that opens the dialog. */
function mountGoTo(bench: Workbench): () => void {
  const dialog = find<HTMLDialogElement>("#go");
  const input = find<HTMLInputElement>("input", dialog);
  input.addEventListener("input", () => input.setCustomValidity(""));
  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    bench.attempt(async () => {
      let goal: string;
      try {
        goal = await bench.board.ask("history.set_out", { typed: input.value });
      } catch (error) {
        if (!(error instanceof Mistake)) throw error;
        input.setCustomValidity(error.message);
        input.reportValidity();
        return;
      }
      if (!dialog.open) return;
      dialog.close();
      bench.board.playback.pause();
      bench.address.claim();
      bench.messages.notes.forgive();
      await bench.goTo(BigInt(goal));
    });
  });
  return () => {
    input.value = String(generationOf(bench.board.frame));
    input.setCustomValidity("");
    dialog.showModal();
    input.select();
  };
}
