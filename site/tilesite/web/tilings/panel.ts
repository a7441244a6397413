/** The explorer's panel for choosing a tiling, or bringing one's own. */

import type { Explorer } from "../explorer/api";
import { python } from "../python/client";
import { siteUrl } from "../python/site";
import { button, filePicker } from "../ui/controls";
import { make } from "../ui/elements";
import { Catalogue } from "./catalogue";
import { TilingPicker } from "./picker";

export async function mount(root: HTMLElement, explorer: Explorer): Promise<void> {
  explorer.accept(async (file) => {
    if (!(await holdsJson(file))) return false;
    await explorer.adopt(new Uint8Array(await file.arrayBuffer()), file.name);
    return true;
  });

  const catalogue = await Catalogue.load(siteUrl("./"));
  const picker = new TilingPicker(
    catalogue,
    (tiling) => explorer.attempt(() => explorer.change({ tiling })),
    // The board itself reports a lost worker.
    (query) => python.call("patches.search", { query }).catch(() => []),
  );
  root.append(picker, fileChooser(explorer));

  let shown: string | undefined;
  explorer.watch(async ({ tiling }) => {
    const entry = catalogue.find(tiling);
    if (entry?.k) {
      if (shown !== tiling) explorer.attempt(() => picker.show(entry));
      shown = tiling;
      return;
    }
    // A reader's own tiling may have taken the id of an earlier one, so Python is asked each time.
    shown = undefined;
    const { summary, picture } = await explorer.call("tilings.describe");
    if (explorer.setup.tiling !== tiling) return;
    picker.showOther(explorer.board.geometry?.name ?? tiling, [summary], picture);
  }, root);
}

async function holdsJson(file: File): Promise<boolean> {
  return /\.json$/i.test(file.name) || /^\s*\{\s*"/.test(await file.slice(0, 1024).text());
}

function fileChooser(explorer: Explorer): HTMLElement {
  const input = filePicker((files) => explorer.attempt(() => explorer.read(...files)));
  Object.assign(input, { accept: ".json,application/json", multiple: false });
  const opener = button("Open your own, as JSON…", () => input.click(), "quiet");
  return make("div", { className: "own-tiling" }, opener, input);
}
