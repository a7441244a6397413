import type { LifeBoard } from "../board/life-board";
import type { BoardCalls } from "../board/sessions";
import type { Fields, Rect } from "../board/types";
import type { Action } from "../python/calls";
import { ifStorageWorks } from "../ui/storage";

export type Entry = Action<BoardCalls>;

export interface Work {
  /** Where the reader has changed the figure's rule, pattern or tiling. */
  scene: { fields: Fields; view: Rect } | null;
  entries: Entry[];
}

const VERSION = 1;

/** What has been done to a figure's board. Life is deterministic, so doing it again restores it. */
export class Journal {
  entries: Entry[] = [];
  private generation = 0;
  private readonly key: string;

  constructor(private readonly board: LifeBoard) {
    const place = [...document.querySelectorAll("life-board")].indexOf(board);
    this.key = `tilelife-figure ${location.pathname} ${place}`;
    board.onAct((entry) => this.record(entry));
  }

  clear(): void {
    this.entries = [];
    this.generation = this.board.frame?.generation ?? 0;
  }

  /** Keeps a reader's work on the figure with these fields while the tab is open. Null forgets it. */
  keep(figure: Fields, work: Work | null): void {
    ifStorageWorks(() => {
      if (!work) sessionStorage.removeItem(this.key);
      else sessionStorage.setItem(this.key, JSON.stringify({ version: VERSION, figure, work }));
    });
  }

  /** What an earlier visit kept, unless the figure has been rewritten since. */
  kept(figure: Fields): Work | null {
    const kept = ifStorageWorks(() => JSON.parse(sessionStorage.getItem(this.key) ?? "null"));
    const same = JSON.stringify(kept?.figure) === JSON.stringify(figure);
    return same && kept.version === VERSION ? kept.work : null;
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
