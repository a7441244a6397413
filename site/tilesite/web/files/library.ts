/** The library: well-known patterns, and the ships that the search found on this tiling. */

import type { Explorer } from "../explorer/api";
import type { LibraryEntry } from "../python/declarations";
import { button, hint } from "../ui/controls";
import { make } from "../ui/elements";
import { icon, PATHS } from "../ui/icons";
import "./panels.css";

export function mount(root: HTMLElement, explorer: Explorer): void {
  const body = make("div", { className: "stack" });
  root.append(body);

  const open = ({ rle, name, description }: LibraryEntry, fields = {}) =>
    explorer.attempt(() => explorer.open({ rle, ...fields }, [name, description]));

  function item(entry: LibraryEntry): HTMLElement {
    const src = `data:image/svg+xml,${encodeURIComponent(entry.picture)}`;
    const words = [make("strong", {}, entry.name), make("small", {}, entry.description)];
    const opener = button("", () => open(entry), "quiet");
    opener.title = `Open under ${entry.rule}`;
    opener.append(make("img", { src, alt: "" }), make("span", {}, ...words));
    if (!entry.placeable) return make("li", {}, opener);
    const adder = button("", () => explorer.attempt(() => explorer.hold(entry.rle)), "quiet");
    adder.title = adder.ariaLabel = `Add to the board: ${entry.name}`;
    adder.append(icon(PATHS.plus));
    return make("li", {}, opener, adder);
  }

  let shownFor = "";
  explorer.watch(async ({ tiling }) => {
    if (tiling === shownFor) return;
    const { glider, shelves } = await explorer.call("library.shelves");
    if (tiling !== explorer.setup.tiling) return;
    shownFor = tiling;
    body.replaceChildren(
      glider
        ? button("A rule with a glider", () => open(glider, { play: "1" }), "primary")
        : hint("The library has no glider for this tiling. That does not mean that none exists."),
      ...shelves.map(({ title, entries }, place) =>
        make(
          "details",
          { className: "shelf", open: place === 0 },
          make("summary", {}, `${title} (${entries.length})`),
          make("ul", { className: "bare" }, ...entries.map(item)),
        ),
      ),
    );
  }, root);
}
