import type { LifeBoard } from "../board/life-board";
import type { BoardCalls } from "../board/sessions";
import type { Restart } from "../lesson/changes";
import type { Action } from "../python/calls";

export type Entry = Action<BoardCalls>;

/** A change of scene that waits for Python. Once it is made, the scene holds it. */
export interface Wish {
  name: "restart";
  args: Restart;
}

/** What has been done to a figure's board. Life is deterministic, so doing it again restores it. */
export class Journal {
  entries: Entry[] = [];
  private generation = 0;

  constructor(private readonly board: LifeBoard) {
    board.onAct((entry) => this.record(entry));
  }

  clear(): void {
    this.entries = [];
    this.generation = this.board.frame?.generation ?? 0;
  }

  private record(entry: Entry): void {
    const { name } = entry;
    const generation = this.board.frame?.generation ?? 0;
    const last = this.entries.at(-1);
    if (name === "advance") {
      const earlier = last?.name === "advance" ? (last.args.generations ?? 0) : 0;
      if (last?.name === "advance") this.entries.pop();
      const generations = earlier + generation - this.generation;
      if (generations) this.entries.push({ name, args: { generations } });
    } else {
      if (name === "reset") this.entries = this.entries.filter(outlastsReset);
      this.entries.push(entry);
    }
    this.generation = generation;
  }
}

/** A reset undoes everything but the choice of soup and of rule. */
export function outlastsReset({ name }: Entry): boolean {
  return name === "new_soup" || name === "set_rule";
}

export function isEdit({ name }: Entry | Wish): boolean {
  return name !== "advance" && name !== "reset";
}

export function startsAgain({ name }: Entry): boolean {
  return name === "reset" || name === "new_soup" || name === "clear";
}

/** How far the board has run since it last started. */
export function stepsIn(entries: Entry[]): number {
  return entries
    .slice(entries.findLastIndex(startsAgain) + 1)
    .reduce((sum, { name, args }) => sum + (name === "advance" ? (args.generations ?? 0) : 0), 0);
}
