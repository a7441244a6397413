/** All that a reader has made of a figure, kept as one value while the tab is open. */

import type { Fields, Rect, Tile } from "../board/types";
import { ifStorageWorks } from "../ui/storage";
import type { Entry, Wish } from "./journal";

export interface Work {
  /** Where the reader has changed the figure's rule, pattern or tiling. */
  scene: { fields: Fields; view: Rect; focus?: Tile | null } | null;
  entries: (Entry | Wish)[];
}

interface KeptBoard {
  /** As built. If the author rewrites it, the work no longer applies. */
  figure: Fields;
  work: Work;
}

interface Kept {
  version: number;
  boards: (KeptBoard | null)[];
  /** For each control, what it held as built and what it holds now. */
  controls: [string, string][];
}

type Control = HTMLInputElement | HTMLSelectElement;

const VERSION = 2;
const keepers = new Map<Element, Keeper>();

/** The keeper of the figure that holds this element. The zoo keeps its cards in the address. */
export function keeperOf(element: Element): Keeper | null {
  const root = element.closest(".figure");
  return root && (keepers.get(root) ?? new Keeper(root));
}

function read(key: string) {
  return ifStorageWorks(() => JSON.parse(sessionStorage.getItem(key) ?? "null"));
}

function isTicked(control: Control): control is HTMLInputElement {
  return control.type === "radio" || control.type === "checkbox";
}

function valuesOf(control: Control): [built: string, now: string] {
  if (isTicked(control)) return [`${control.defaultChecked}`, `${control.checked}`];
  const built = control.querySelector("[selected]") ?? control.querySelector("option") ?? control;
  return [built.getAttribute("value") ?? "", control.value];
}

class Keeper {
  private readonly key: string;
  private readonly boards: Element[];
  private readonly kept: Kept;
  private readonly sources = new Map<Element, () => KeptBoard>();
  /** The reader may be quicker than the page's scripts. */
  private readonly touched = new Set<string | EventTarget>();
  private isRestored = false;

  constructor(private readonly root: Element) {
    keepers.set(root, this);
    this.key = `tilelife-figure ${location.pathname.replace(/index\.html$/, "")} #${root.id}`;
    this.boards = this.own("life-board");
    const kept = read(this.key);
    this.kept = kept?.version === VERSION ? kept : this.migrated();
    for (const type of ["input", "change"]) {
      root.addEventListener(type, ({ target }) => {
        this.touched.add((target as Control).name || (target as Control));
        this.keep();
      });
    }
    addEventListener("pagehide", () => this.keep());
    addEventListener("DOMContentLoaded", () => this.restoreControls());
  }

  /** Gives what an earlier visit did to the board, and from now on keeps what `work` gives. */
  watch(board: Element, figure: Fields, work: () => Work): Work | null {
    this.sources.set(board, () => ({ figure, work: work() }));
    const kept = this.kept.boards[this.boards.indexOf(board)];
    return kept && JSON.stringify(kept.figure) === JSON.stringify(figure) ? kept.work : null;
  }

  keep(): void {
    const all = this.boards.map((it, n) => this.sources.get(it)?.() ?? this.kept.boards[n] ?? null);
    const boards = all.some((it) => it?.work.scene || it?.work.entries.length) ? all : [];
    const controls = this.isRestored ? this.controls.map(valuesOf) : this.kept.controls;
    const isOwn = boards.length || controls.some(([built, now]) => built !== now);
    ifStorageWorks(() => {
      if (!isOwn) return sessionStorage.removeItem(this.key);
      sessionStorage.setItem(this.key, JSON.stringify({ version: VERSION, boards, controls }));
    });
  }

  private own<T extends Element>(selector: string): T[] {
    const inside = [...this.root.querySelectorAll<T>(selector)];
    return inside.filter((each) => each.closest(".figure") === this.root);
  }

  /** One that only shows its board is marked, since the board brings it back. */
  private get controls(): Control[] {
    return this.own(":is(input, select):not([data-unkept])");
  }

  /** They are worked as the reader would work them. */
  private restoreControls(): void {
    const { controls } = this;
    const changed = controls.filter((control, place) => {
      const [[built, now], kept] = [valuesOf(control), this.kept.controls[place]];
      if (kept?.[0] !== built || kept[1] === now) return false;
      if (this.touched.has(control.name || control)) return false;
      if (isTicked(control)) control.checked = kept[1] === "true";
      else control.value = kept[1];
      // The author may have taken a choice away since.
      if (control instanceof HTMLSelectElement) control.value ||= now;
      return control.type !== "radio" || kept[1] === "true";
    });
    this.isRestored = true;
    for (const control of changed) {
      for (const type of ["input", "change"]) {
        control.dispatchEvent(new Event(type, { bubbles: true }));
      }
    }
  }

  /** Version 1 kept each board apart, by its place on the page. */
  private migrated(): Kept {
    const all: Element[] = [...document.querySelectorAll("life-board")];
    const boards = this.boards.map((board) => {
      const key = `tilelife-figure ${location.pathname} ${all.indexOf(board)}`;
      const kept = read(key);
      ifStorageWorks(() => sessionStorage.removeItem(key));
      return kept?.version === 1 ? kept : null;
    });
    return { version: VERSION, boards, controls: [] };
  }
}
