/** The entries of the tab's history, each of which keeps its own board. */

import type { Fields } from "../board/types";
import { ifStorageWorks } from "../ui/storage";
import { fieldsOf } from "./links";

const STORE = "tilelife-explorer-1:";
const LATEST = `${STORE}latest`;
/** Boards that were left before their address could follow, since Back does not wait. */
const unwritten = new Map<string, Fields>();

export class Entry {
  readonly id: string;
  fragment = location.hash;
  /** What is too large for a link, which the entry's state keeps through a reload. */
  private whole: Fields | undefined;

  /** The one that the browser is at. If that has no id, it takes the one given, or a new one. */
  constructor(id?: string) {
    const { entry, fragment, fields } = history.state ?? {};
    this.id = entry ?? id ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
    if (fragment === this.fragment) this.whole = fields;
    if (!entry) history.replaceState({ ...history.state, entry: this.id }, "");
    this.noteAsLatest();
  }

  /** A reload that overtakes a change of address may lose the entry's state, and so its id. */
  static atOpening(): Entry {
    const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    const latest = ifStorageWorks(() => JSON.parse(sessionStorage.getItem(LATEST) ?? "null"));
    const isSame = visit?.type === "reload" && latest?.fragments.includes(location.hash);
    return new Entry(isSame ? latest.id : undefined);
  }

  /** Such a reload has the address from before the change, or after it. */
  private noteAsLatest(): void {
    const latest = { id: this.id, fragments: [this.fragment, location.hash] };
    ifStorageWorks(() => sessionStorage.setItem(LATEST, JSON.stringify(latest)));
  }

  /** False as soon as the browser has moved, though the event that says so may be on its way. */
  get isCurrent(): boolean {
    return history.state?.entry === this.id && location.hash === this.fragment;
  }

  /** Its board, or null if its address is no link. */
  read(): Fields | null {
    const stored = ifStorageWorks(() =>
      JSON.parse(sessionStorage.getItem(STORE + this.id) ?? "null"),
    );
    return unwritten.get(this.id) ?? stored ?? this.whole ?? fieldsOf(this.fragment);
  }

  write(fragment: string, whole?: Fields): void {
    history.replaceState(
      { entry: this.id, ...(whole && { fragment, fields: whole }) },
      "",
      fragment,
    );
    this.noteAsLatest();
    [this.fragment, this.whole] = [location.hash, whole];
    unwritten.delete(this.id);
    ifStorageWorks(() => sessionStorage.removeItem(STORE + this.id));
  }

  /** Keeps a board for the reader's return. Only the current entry can be written to. */
  leave(fields: Fields): void {
    unwritten.set(this.id, fields);
    ifStorageWorks(() => {
      sessionStorage.removeItem(STORE + this.id);
      sessionStorage.setItem(STORE + this.id, JSON.stringify(fields));
    });
  }
}
