/** The zoo's menu of tilings, which the gallery's search narrows. */

import { siteUrl } from "../python/site";
import { Catalogue } from "../tilings/catalogue";
import { conditionsOf, ranked } from "../tilings/search";
import { make } from "../ui/elements";

let catalogue: Promise<Catalogue> | undefined;

export class ZooMenu {
  private readonly whole: Element[];
  private readonly names: Map<string, string>;

  constructor(
    private readonly select: HTMLSelectElement,
    private readonly search: HTMLInputElement,
  ) {
    this.whole = [...select.children];
    this.names = new Map([...select.options].map(({ value, text }) => [value, text]));
  }

  /** The tilings in the menu as it now is. */
  get offered(): string[] {
    return [...this.select.options].map(({ value }) => value).filter(Boolean);
  }

  /** One that the search has left out brings the whole menu back. */
  choose(tiling: string): void {
    if (!this.offered.includes(tiling)) {
      this.search.value = "";
      this.select.replaceChildren(...this.whole);
    }
    this.select.value = tiling;
  }

  async narrow(chosen: () => string): Promise<void> {
    catalogue ??= Catalogue.load(siteUrl("./"));
    const known = await catalogue.catch((error) => {
      catalogue = undefined;
      throw error;
    });
    const query = this.search.value;
    const conditions = conditionsOf(query, known);
    const matches = known.entries.filter(
      (entry) => this.names.has(entry.id) && conditions.every(({ holds }) => holds(entry)),
    );
    const options = ranked(matches, query).map(({ id }) => new Option(this.names.get(id), id));
    const count = `${options.length || "No"} match${options.length === 1 ? "" : "es"}`;
    const heading = make("option", { value: "", disabled: true }, count);
    this.select.replaceChildren(...(conditions.length ? [heading, ...options] : this.whole));
    this.select.value = this.offered.includes(chosen()) ? chosen() : "";
  }
}
