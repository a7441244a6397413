/** The gallery page. Its filters and the tiling on show are kept in the address. */

import { Lattice } from "../board/lattice";
import { make } from "../ui/elements";
import { icon, PATHS } from "../ui/icons";
import { Catalogue, type Entry, type TilingFile } from "./catalogue";
import { Details } from "./details";
import { Filters } from "./filters";
import { type CardParts, Grid } from "./grid";
import { offLattice } from "./off-lattice";
import { titleOf } from "./wording";

/** A soup of about this many tiles across still shows their shapes on a laptop's screen. */
const SOUP_TILES_ACROSS = 56;
/** Safari refuses a page that rewrites its address on every key. */
const ADDRESS_DELAY_MS = 250;

interface Visit {
  scroll: number;
  /** Whether Back leads to the same gallery with no tiling on show. */
  opened: boolean;
}

class Gallery {
  private readonly filters: Filters;
  private readonly grid: Grid;
  private readonly details: Details;
  private readonly patches = make("p", { className: "off-lattice", ariaLive: "polite" });
  private writing = 0;

  constructor(
    private readonly root: HTMLElement,
    private readonly catalogue: Catalogue,
  ) {
    this.filters = new Filters(catalogue, () => this.refilter());
    this.grid = new Grid(catalogue, (entry) => this.partsOf(entry));
    this.details = new Details(catalogue, {
      go: (entry) => {
        this.details.show(entry);
        this.writeAddressSoon();
      },
      beside: (entry, steps) => this.filters.beside(entry, steps),
      playUrl: root.dataset.explorer ? (id, file) => this.playUrl(id, file) : undefined,
    });
    root.replaceChildren(this.filters.form, this.patches, this.grid.list, this.details.dialog);
    this.grid.show(this.filters.matches);
    this.filters.form.onsubmit = (event) => {
      event.preventDefault();
      (this.patches.querySelector("a") ?? this.grid.reveal(this.filters.matches[0]))?.focus();
    };
    this.details.dialog.onclose = () => this.closed();
    addEventListener("popstate", () => this.readAddress());

    const visit: Visit | null = history.state;
    this.readAddress();
    // The browser tried this before the grid had its height.
    if (visit) scrollTo(0, visit.scroll);
  }

  private partsOf(entry: Entry): CardParts {
    const opener = make("a", { href: `#tiling=${entry.id}`, ariaHasPopup: "dialog" });
    opener.onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.writeAddress();
      history.pushState({ scroll: scrollY, opened: true } satisfies Visit, "");
      this.details.show(entry);
      this.writeAddress();
    };
    if (!this.root.dataset.explorer) return { opener };
    const label = `Play on ${titleOf(entry)}`;
    const play = make("a", { className: "play", ariaLabel: label, title: label }, icon(PATHS.play));
    play.href = this.playUrl(entry.id);
    play.onclick = () => this.writeAddress();
    const loaded = (file: TilingFile) => {
      play.href = this.playUrl(entry.id, file);
    };
    return { opener, extra: play, loaded };
  }

  private playUrl(id: string, file?: TilingFile): string {
    const size = file ? `&soup-size=${soupSize(file)}` : "";
    return `${this.root.dataset.explorer}#tiling=${id}&rule=B3/S23&soup=0.3${size}&seed=1&play=1`;
  }

  private refilter(): void {
    if (this.root.getBoundingClientRect().top < 0) this.root.scrollIntoView();
    const { patches, explorer } = this.root.dataset;
    const query = this.filters.search.value;
    this.patches.replaceChildren(...offLattice(query, JSON.parse(patches ?? ""), explorer));
    this.patches.onclick = () => this.writeAddress();
    this.grid.show(this.filters.matches);
    this.writeAddressSoon();
  }

  private closed(): void {
    const { entry, dialog } = this.details;
    if (dialog.open || !entry) return;
    this.details.entry = undefined;
    const refocus = () => this.grid.reveal(entry)?.focus({ preventScroll: true });
    if ((history.state as Visit | null)?.opened) {
      // Going back restores the old scroll position, so wait for that.
      addEventListener("popstate", () => setTimeout(refocus), { once: true });
      history.back();
    } else {
      refocus();
      this.writeAddress();
    }
  }

  private readAddress(): void {
    // Such as the skip link's.
    if (location.hash && !location.hash.includes("=")) return;
    const fields = new URLSearchParams(location.hash.slice(1));
    const id = fields.get("tiling");
    const entry = id ? this.catalogue.find(id) : undefined;
    // A name, or an id that this site lacks, is searched for.
    if (id && !entry) fields.set("q", id);
    this.filters.fields = fields;
    if (entry) this.details.show(entry);
    else this.details.dialog.close();
  }

  private writeAddressSoon(): void {
    clearTimeout(this.writing);
    this.writing = setTimeout(() => this.writeAddress(), ADDRESS_DELAY_MS);
  }

  private writeAddress(): void {
    clearTimeout(this.writing);
    const { fields } = this.filters;
    const { entry, dialog } = this.details;
    if (entry && dialog.open) fields.set("tiling", entry.id);
    const visit: Visit = { scroll: scrollY, opened: dialog.open && history.state?.opened === true };
    const fragment = `${fields}` && `#${fields}`;
    history.replaceState(visit, "", location.pathname + location.search + fragment);
  }
}

/** Cells each way, so that a soup is about as tall as it is wide however long the cell is. */
function soupSize(file: TilingFile): string {
  const side = SOUP_TILES_ACROSS * new Lattice(file).tileSize;
  return file.basis.map((vector) => Math.ceil(side / Math.hypot(...vector))).join("x");
}

export async function mountGallery(root: HTMLElement): Promise<void> {
  const catalogue = await Catalogue.load(root.dataset.root ?? "").catch((error: Error) => error);
  if (catalogue instanceof Catalogue) new Gallery(root, catalogue);
  else root.replaceChildren(make("p", { role: "alert" }, catalogue.message));
}
