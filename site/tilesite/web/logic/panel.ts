/** A machine's switches and lamps. A lamp shows what its probe finds on the board, and no more. */

import type { FigureBoard } from "../article/figure-board";
import { find, write } from "../ui/elements";
import { oneAtATime } from "../ui/one-at-a-time";
import { reducedMotion } from "../ui/stillness";
import { language } from "../ui/words";
import { isAlive, type MachineSettings, windowAbout } from "./machine";

export class SwitchPanel {
  /** Of the truth table, as the board's switches now stand. */
  row: number;
  /** The generation at which a switch was last thrown. */
  private thrownAt = -Infinity;
  /** How many throws the board has heard of since it started. */
  private heard = 0;
  private isAnnounced = true;
  private readonly lamps = new Map<string, boolean>();
  private readonly groups: HTMLElement[];

  constructor(
    private readonly figure: FigureBoard,
    private readonly machine: MachineSettings,
  ) {
    const { board, driver } = figure;
    this.groups = [...this.root.querySelectorAll<HTMLElement>(".bits")];
    for (const button of this.root.querySelectorAll<HTMLElement>("button[data-name]")) {
      const { name = "" } = button.dataset;
      button.addEventListener("click", () => this.set([[name, !this.switches.get(name)]]));
    }
    for (const group of this.groups) {
      const field = group.querySelector("input");
      if (!field) continue;
      const take = () => {
        if (!field.validity.valid) return;
        const names = namesIn(group).reverse();
        this.set(names.map((name, place) => [name, ((field.valueAsNumber >> place) & 1) === 1]));
      };
      field.addEventListener("input", take);
      field.addEventListener("blur", () => this.show());
    }
    const rowOf = (holds: (it: MachineSettings["switches"][number]) => boolean) =>
      machine.switches.reduce((row, it, place) => row + (Number(holds(it)) << place), 0);
    const start = rowOf(({ isOn }) => isOn);
    this.row = start;
    const begin = () => {
      [this.row, this.thrownAt, this.heard] = [start, -Infinity, 0];
    };
    board.addEventListener("geometry", begin);
    board.onAct((action) => {
      if (action.name === "reset") begin();
      if (action.name !== "flip") return;
      this.heard++;
      this.row ^= rowOf(({ tiles }) => String(tiles) === String(action.args.tiles));
      [this.thrownAt, this.isAnnounced] = [board.frame?.generation ?? 0, false];
    });
    const read = oneAtATime(() => this.read());
    board.addEventListener("acted", read);
    board.addEventListener("geometry", read);
    driver.addEventListener("change", () => this.show());
    this.show();
  }

  /** How far the last change has got through the machine, from 0 to 1. */
  get progress(): number {
    if (this.throws.length !== this.heard) return 0;
    const { generation = 0 } = this.figure.board.frame ?? {};
    return Math.min(1, (generation - this.thrownAt) / this.machine.settledBy);
  }

  private get root(): HTMLElement {
    return this.figure.board.closest(".machine") as HTMLElement;
  }

  /** The tiles of each switch that the reader has thrown, though the board may not have heard. */
  private get throws(): string[] {
    const { history } = this.figure.driver;
    const since = history.slice(history.findLastIndex((it) => it.name === "reset") + 1);
    return since.flatMap((it) => (it.name === "flip" ? String(it.args.tiles) : []));
  }

  private get switches(): Map<string, boolean> {
    const { throws } = this;
    return new Map(
      this.machine.switches.map(({ name, tiles, isOn }) => {
        const times = throws.filter((it) => it === String(tiles)).length;
        return [name, isOn !== (times % 2 === 1)];
      }),
    );
  }

  private set(wanted: [name: string, isOn: boolean][]): void {
    const { figure, machine, switches } = this;
    const { playback } = figure.board;
    const thrown = machine.switches.filter(({ name }) =>
      wanted.some(([it, isOn]) => it === name && isOn !== switches.get(name)),
    );
    if (!thrown.length) return;
    for (const { tiles } of thrown) figure.act("flip", { tiles, period: machine.period });
    if (!reducedMotion.matches) playback.play();
    else if (!playback.playing) figure.act("advance", { generations: machine.settledBy });
  }

  private async read(): Promise<void> {
    const { board } = this.figure;
    const { progress } = this;
    const readings = this.machine.probes.map(async ({ name, tiles }) => {
      const frame = await board.ask("frame", { window: windowAbout(tiles), colour: "state" });
      return [name, tiles.some((tile) => isAlive(frame, tile))] as const;
    });
    // The board reports its own failures, and is read again once it is mended.
    const lamps = await Promise.all(readings).catch(() => []);
    for (const [name, isLit] of lamps) this.lamps.set(name, isLit);
    if (lamps.length) this.show(progress);
  }

  /** The answer is called final only by a reading that was taken late enough. */
  private show(progressWhenRead = this.shownProgress): void {
    const { root } = this;
    const progress = Math.min(progressWhenRead, this.progress);
    const values = new Map([...this.switches, ...this.lamps]);
    for (const bit of root.querySelectorAll<HTMLElement>("[data-name]")) {
      const isOn = values.get(bit.dataset.name ?? "");
      if (isOn === undefined) continue;
      bit.classList.toggle("on", isOn);
      if (bit.ariaPressed) bit.ariaPressed = String(isOn);
      write(find("b", bit), isOn ? "1" : "0");
    }
    const sayings = this.groups.map((group) => {
      const bits = [...group.querySelectorAll(".bit:not(.still)")];
      const total = bits.reduce((sum, bit) => 2 * sum + Number(bit.matches(".on")), 0);
      const [field, shown] = [group.querySelector("input"), group.querySelector("span.total")];
      const isBeingTyped = field === document.activeElement && !field?.validity.valid;
      if (field && !isBeingTyped && field.valueAsNumber !== total) field.valueAsNumber = total;
      if (shown) write(shown, language.number(total));
      return `${group.ariaLabel}: ${total}`;
    });
    find<HTMLProgressElement>("progress", root).value = progress;
    root.toggleAttribute("data-settled", progress === 1);
    if (progress < 1 || this.isAnnounced) return;
    this.isAnnounced = true;
    this.figure.board.voice.say(sayings.join(", "));
  }

  private get shownProgress(): number {
    return find<HTMLProgressElement>("progress", this.root).value;
  }
}

/** The greatest bit comes first. */
function namesIn(group: HTMLElement): string[] {
  return [...group.querySelectorAll<HTMLElement>(".bit:not(.still)")].map(
    (bit) => bit.dataset.name ?? "",
  );
}
