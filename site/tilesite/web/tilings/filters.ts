/** The search box and the filters, and the tilings that pass them. */

import { make } from "../ui/elements";
import { icon, PATHS } from "../ui/icons";
import { counted } from "../ui/numbers";
import { capitalised } from "../ui/words";
import type { Catalogue, Entry } from "./catalogue";
import { conditionsOf, ranked } from "./search";
import { shapeName } from "./wording";

const LONGEST_QUERY = 200;

export class Filters {
  readonly search = make("input", {
    type: "search",
    name: "q",
    ariaLabel: "Search the tilings",
    placeholder: "Search: cairo, 3.4.6.4, 3^2.4.3.4, p4g, k3-007…",
    maxLength: LONGEST_QUERY,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    enterKeyHint: "search",
  });
  readonly form = make("form", { className: "tiling-filters", role: "search" });
  private readonly status = make("p", { role: "status" });
  private readonly clearer = make("button", { type: "button", className: "quiet" }, "Show all");
  matches: Entry[];

  constructor(
    private readonly catalogue: Catalogue,
    private readonly changed: () => void,
    private readonly noun = "tiling",
  ) {
    const { entries, groups } = catalogue;
    const ascending = (values: number[]) => [...new Set(values)].sort((a, b) => a - b);
    const ks = ascending(entries.flatMap(({ k }) => k ?? []));
    const menus = make(
      "div",
      { className: "menus" },
      menu("k", "Kinds of vertex", "Any k", ks, (k) => [`${k}`, `k = ${k}`]),
      menu("family", "Family", "Tilings and duals", ["regular", "duals"], (family) => [
        family,
        family === "duals" ? "Duals only" : "No duals",
      ]),
      menu("group", "Wallpaper group", "Any group", groups, ({ name, orbifold }) => [
        name,
        `${name} (${orbifold})`,
      ]),
      menu("chiral", "Chirality", "Chiral or not", ["yes", "no"], (chiral) => [
        chiral,
        chiral === "yes" ? "Chiral" : "Not chiral",
      ]),
      make(
        "fieldset",
        { className: "switch", ariaLabel: "Shapes" },
        ...ascending(entries.flatMap(({ shapes }) => shapes)).map(shapeToggle),
        make("label", { title: "No other shapes" }, checkbox("only", "1"), "only"),
      ),
    );
    const more = make("button", { type: "button", className: "more", ariaExpanded: "false" });
    more.append(icon(PATHS.filters), "Filters");
    more.onclick = () => {
      more.ariaExpanded = String(more.ariaExpanded === "false");
    };
    this.clearer.onclick = () => {
      this.fields = new URLSearchParams();
      this.search.focus({ preventScroll: true });
    };
    const tally = make("div", { className: "tally" }, this.status, this.clearer);
    this.form.append(this.search, more, menus, tally);
    this.form.oninput = () => this.update();
    this.matches = this.filtered();
  }

  /** The choices made, as they stand in the gallery's address. */
  get fields(): URLSearchParams {
    const chosen = [...new FormData(this.form)].filter(([, value]) => value !== "");
    return new URLSearchParams(chosen as string[][]);
  }

  set fields(fields: URLSearchParams) {
    const before = `${this.fields}`;
    this.search.value = (fields.get("q") ?? "").slice(0, LONGEST_QUERY);
    for (const select of this.form.querySelectorAll("select")) {
      select.value = fields.get(select.name) ?? "";
      if (select.selectedIndex < 0) select.value = "";
    }
    for (const box of this.form.querySelectorAll<HTMLInputElement>("[type=checkbox]")) {
      box.checked = fields.getAll(box.name).includes(box.value);
    }
    if (`${this.fields}` !== before) this.update();
  }

  /** The tiling `steps` on from this one, wrapping round. */
  beside(entry: Entry | undefined, steps: number): Entry {
    const list = this.pool(entry);
    const place = entry ? list.indexOf(entry) + steps : Math.min(steps, 0);
    return list[(place + list.length) % list.length];
  }

  random(besides: Entry | undefined): Entry {
    const others = this.pool(besides).filter((entry) => entry !== besides);
    return others[Math.floor(Math.random() * others.length)];
  }

  /** What to step through from this tiling: the matches if it is one of several, or else all. */
  pool(entry: Entry | undefined): Entry[] {
    const among = this.matches.length > 1 && (!entry || this.matches.includes(entry));
    return among ? this.matches : this.catalogue.entries;
  }

  private update(): void {
    this.matches = this.filtered();
    this.changed();
  }

  private filtered(): Entry[] {
    const { fields, catalogue } = this;
    const conditions = conditionsOf(this.search.value, catalogue);
    const shapes = fields.getAll("shape").map(Number);
    const only = shapes.length > 0 && fields.has("only");
    const [k, family, group, chiral] = ["k", "family", "group", "chiral"].map((n) => fields.get(n));
    const matches = catalogue.entries.filter(
      (entry) =>
        (!k || entry.k === Number(k)) &&
        (!family || entry.dual === (family === "duals")) &&
        (!group || entry.group.name === group) &&
        (!chiral || entry.group.chiral === (chiral === "yes")) &&
        shapes.every((sides) => entry.shapes.includes(sides)) &&
        (!only || entry.shapes.length === shapes.length) &&
        conditions.every(({ holds }) => holds(entry)),
    );
    const meanings = conditions.flatMap(({ meaning }) => meaning ?? []).join(", ");
    const found =
      matches.length > 0 ? counted(matches.length, this.noun) : "No periodic tiling matches";
    this.status.textContent = meanings ? `${found}: ${meanings}` : found;
    this.clearer.hidden = `${fields}` === "";
    return ranked(matches, this.search.value);
  }
}

function menu<T>(
  name: string,
  ariaLabel: string,
  any: string,
  values: T[],
  describe: (value: T) => [value: string, label: string],
): HTMLSelectElement {
  const options = values.map(describe).map(([value, label]) => new Option(label, value));
  return make("select", { name, ariaLabel }, new Option(any, ""), ...options);
}

function checkbox(name: string, value: string, ariaLabel: string | null = null): HTMLElement {
  return make("input", { type: "checkbox", name, value, ariaLabel });
}

function shapeToggle(sides: number): HTMLElement {
  const corners = Array.from({ length: sides }, (_, corner) => {
    const angle = ((2 * corner + 1) * Math.PI) / sides;
    return `${12 + 11 * Math.sin(angle)} ${(sides === 3 ? 14.5 : 12) + 11 * Math.cos(angle)}`;
  });
  const title = `${capitalised(shapeName(sides, false))}s`;
  const label = make("label", { title }, checkbox("shape", `${sides}`, title));
  label.append(icon(`M${corners.join("L")}z`));
  label.style.setProperty("--hue", `var(--shape-${sides}, var(--live))`);
  return label;
}
