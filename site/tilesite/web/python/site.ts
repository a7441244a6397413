/** Where this page finds the rest of its site. */

import type { Runtime } from "./messages";

export function runtime(): Runtime {
  const config: Runtime = JSON.parse(document.getElementById("site-config")?.textContent ?? "");
  const absolute = (url: string) => new URL(url, document.baseURI).href;
  return {
    root: absolute(config.root || "./"),
    worker: absolute(config.worker),
    pyodide: absolute(config.pyodide).replace(/\/?$/, "/"),
    stdlib: absolute(config.stdlib),
    wheel: absolute(config.wheel),
    lock: absolute(config.lock),
    listing: config.listing,
    checksums: config.checksums,
    cells: config.cells,
  };
}

/** The address of a file or page, given from the site's root. */
export function siteUrl(path: string): string {
  return new URL(path, runtime().root).href;
}

/** Why nothing can run on this page, if templates/fitness.html has found that it cannot. */
export function whyUnfit(): string | undefined {
  return document.documentElement.dataset.unfit;
}
