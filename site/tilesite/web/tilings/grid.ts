/** A grid of thousands of cards, of which only those near the screen exist. */

import { make } from "../ui/elements";
import type { Catalogue, Entry, TilingFile } from "./catalogue";
import { TilingPicture } from "./picture";
import { summaryOf, titleOf } from "./wording";

const SPARE_ROWS = 2;
/** Cards that fly past in less time than this ask for nothing. */
const LINGER_MS = 60;

/** A card's link or button, and anything to go beside it. */
export interface CardParts {
  opener: HTMLElement;
  extra?: HTMLElement;
  loaded?(file: TilingFile): void;
}

export class Grid {
  readonly list = make("ul", { className: "tiling-grid bare", ariaLabel: "Tilings" });
  private readonly cards = new Map<Entry, { item: HTMLElement; loading: AbortController }>();
  private entries: Entry[] = [];
  private columns = 1;
  private rowHeight = 0;
  private width = 0;
  /** The card in the middle of the screen, once the first row has scrolled away. */
  private anchor: Entry | undefined;

  constructor(
    private readonly catalogue: Catalogue,
    private readonly partsOf: (entry: Entry) => CardParts,
  ) {
    // Captured, since the scroller may be the page or a dialog.
    addEventListener("scroll", () => this.update(), { capture: true, passive: true });
    addEventListener("resize", () => this.update());
    this.list.onkeydown = (event) => this.move(event);
  }

  show(entries: Entry[]): void {
    this.entries = entries;
    this.anchor = undefined;
    this.update();
  }

  /** Scrolls to a tiling's card, if it is listed, and gives the card's link or button. */
  reveal(entry: Entry, block: ScrollLogicalPosition = "nearest"): HTMLElement | undefined {
    const place = this.entries.indexOf(entry);
    if (place < 0) return undefined;
    const row = Math.floor(place / this.columns);
    if (!this.cards.has(entry)) this.fill(row, row + 1);
    const item = this.cards.get(entry)?.item;
    item?.scrollIntoView({ block });
    this.update();
    return item?.firstElementChild as HTMLElement | undefined;
  }

  private update(): void {
    const width = this.list.clientWidth;
    if (width === 0) return;
    const held = width === this.width ? undefined : this.anchor;
    this.width = width;
    const style = getComputedStyle(this.list);
    this.columns = style.gridTemplateColumns.split(" ").length;
    if (this.cards.size === 0) this.fill(0, 1);
    this.rowHeight = this.list.firstElementChild?.getBoundingClientRect().height ?? 0;
    const rows = Math.ceil(this.entries.length / this.columns);
    this.list.style.height = `${rows * this.rowHeight}px`;
    const top = -this.list.getBoundingClientRect().top / (this.rowHeight || 1);
    const first = Math.max(0, Math.min(Math.floor(top), rows - 1) - SPARE_ROWS);
    const rowsOnScreen = innerHeight / (this.rowHeight || 1);
    this.fill(first, Math.ceil(top + rowsOnScreen) + SPARE_ROWS);
    const middle = Math.floor(top + rowsOnScreen / 2) * this.columns;
    this.anchor = top > 1 ? this.entries[middle] : undefined;
    // Turning a phone changes the rows, and would lose the reader's place by hundreds of cards.
    if (held) this.reveal(held, "center");
  }

  private fill(firstRow: number, endRow: number): void {
    const start = firstRow * this.columns;
    const wanted = this.entries.slice(start, Math.max(endRow, firstRow + 1) * this.columns);
    for (const [entry, { item, loading }] of this.cards) {
      if (wanted.includes(entry)) continue;
      loading.abort();
      item.remove();
      this.cards.delete(entry);
    }
    // Cards that stay are not moved, which would cost them their focus.
    let following = this.list.firstElementChild;
    wanted.forEach((entry, offset) => {
      const item = this.cards.get(entry)?.item ?? this.card(entry);
      item.ariaPosInSet = `${start + offset + 1}`;
      item.ariaSetSize = `${this.entries.length}`;
      if (item === following) following = item.nextElementSibling;
      else this.list.insertBefore(item, following);
    });
    this.list.style.paddingTop = `${firstRow * this.rowHeight}px`;
  }

  private card(entry: Entry): HTMLElement {
    const { opener, extra, loaded } = this.partsOf(entry);
    const picture = new TilingPicture();
    opener.append(picture, make("b", {}, titleOf(entry)), make("small", {}, ...summaryOf(entry)));
    const item = make("li", {}, opener, extra ?? "");
    item.dataset.id = entry.id;
    const loading = new AbortController();
    this.cards.set(entry, { item, loading });
    setTimeout(async () => {
      try {
        if (loading.signal.aborted) return;
        const file = await this.catalogue.file(entry, loading.signal);
        picture.show(file);
        loaded?.(file);
      } catch (error) {
        picture.dataset.problem = (error as Error).message;
      }
    }, LINGER_MS);
    return item;
  }

  private move(event: KeyboardEvent): void {
    const place = Number((event.target as Element).closest("li")?.ariaPosInSet) - 1;
    const places: Record<string, number> = {
      ArrowLeft: place - 1,
      ArrowRight: place + 1,
      ArrowUp: place - this.columns,
      ArrowDown: place + this.columns,
      Home: 0,
      End: this.entries.length - 1,
    };
    const entry = this.entries[places[event.key]];
    if (!entry || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.reveal(entry)?.focus({ preventScroll: true });
  }
}
