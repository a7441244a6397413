/** The explorer's own sections of the sidebar. */

import { populationOf } from "../board/counts";
import type { Fields, Look } from "../board/types";
import { choose, find, write } from "../ui/elements";
import { grouped } from "../ui/numbers";
import { oneAtATime } from "../ui/one-at-a-time";
import { badSetting } from "./address";
import { toClipboard } from "./clipboard";
import type { Commands } from "./commands";
import { PopulationGraph } from "./graph";
import type { Workbench } from "./workbench";

const READINGS: Record<string, string> = {
  absolute: "The rule is asked about the plain number of live neighbours.",
  normalized:
    "Each count is scaled as if the tile had as many neighbours as the best-connected one.",
  "per-shape": "Each shape of tile follows a rule of its own.",
};
const COLOURS: Record<string, string> = {
  state: "Live tiles are blue. Under a rule with more states, the fading ones follow.",
  age: "Newborn tiles are orange, then pink, and settle into blue over 32 generations.",
  shape: "A live tile takes the colour of its number of sides.",
  kind: "Live tiles share a colour if a symmetry of the tiling takes one to the other. On a patch, each shape has its own.",
  envelope: "Every tile that has lived since the start, or since your last change, stays tinted.",
};

export function mountSoup(bench: Workbench, commands: Commands): void {
  const form = find<HTMLFormElement>("#soup");
  const field = (name: string) => find<HTMLInputElement>(`[name="${name}"]`, form);

  async function pour(seed = field("seed").value): Promise<void> {
    const { population } = bench.board.frame ?? {};
    const { soup: last } = bench.status;
    const soup = { ...(Object.fromEntries(new FormData(form)) as Fields), seed };
    await bench.act("pour", { soup });
    const size = bench.status.soup["soup-size"];
    // A soup is poured at home, which the view of an endless disc may have left far behind.
    if (bench.board.painter?.pose?.()[3]) bench.board.painter.setPose?.();
    if (!population || !last.soup || size !== last["soup-size"]) await bench.viewpoint.fit(true);
  }

  const nextSeed = () =>
    String((Number(field("seed").value) || 0) + Number(!!bench.status.soup.soup));
  // A drawing is not poured over, since the density also serves to fill a selection.
  form.addEventListener("change", () => bench.status.soup.soup && bench.attempt(pour));
  commands.add("Starting again", {
    soup: { says: "New soup", keys: ["n"], run: () => pour(nextSeed()) },
    clear: {
      says: "Clear the board",
      keys: ["Shift+delete", "Shift+backspace"],
      run() {
        bench.board.playback.pause();
        return bench.act("clear");
      },
    },
  });

  let shown = "";
  bench.onFrame(({ soup }) => {
    if (!soup.soup || JSON.stringify(soup) === shown) return;
    shown = JSON.stringify(soup);
    const share = Number(soup.soup);
    field("soup").value = share ? `${Number((100 * share).toPrecision(10))}%` : soup.soup;
    field("seed").value = soup.seed ?? "1";
    field("soup-size").value = soup["soup-size"] ?? "";
  });
  bench.watch(() => {
    if (!bench.status.soup.soup) field("soup-size").value = "";
  });
}

export function mountCounting(bench: Workbench): void {
  const root = find("#counting");
  function show(): void {
    choose(root, "neighbours", bench.setup.neighbours);
    choose(root, "reading", bench.setup.reading);
    write(find(".hint", root), READINGS[bench.setup.reading]);
  }
  root.addEventListener("change", async ({ target }) => {
    const { name, value } = target as HTMLInputElement;
    await bench.attempt(() => bench.change({ [name]: value }));
    show();
  });
  bench.watch(show);
}

export function mountColours(bench: Workbench): void {
  const { board } = bench;
  const root = find("#look");
  function set(text = "state"): void {
    const colour = (Object.hasOwn(COLOURS, text) ? text : "state") as Look["colour"];
    choose(root, "colour", colour);
    write(find(".hint", root), COLOURS[colour]);
    if (colour !== board.look.colour) {
      board.look.colour = colour;
      bench.attempt(() => board.update());
    }
    if (colour !== text) throw badSetting("colour", text, "state, age, shape, kind or envelope");
  }
  // Each frame brings a long run's envelope a little further.
  const trace = oneAtATime(() => bench.attempt(() => board.update()));
  bench.onFrame(({ tracing }) => tracing && !board.playback.running && trace());
  board.addEventListener("state", () => board.ready && bench.status.tracing && trace());
  const get = () => (board.look.colour === "state" ? undefined : board.look.colour);
  const remember = bench.keep("colour", { get, set });
  root.addEventListener("change", () => {
    set(find<HTMLInputElement>("[name=colour]:checked", root).value);
    remember();
  });
}

/** The name and comments of the pattern that is open. */
export function mountAbout(bench: Workbench): void {
  const root = find("#about");
  async function show(): Promise<void> {
    const comments = await bench.board.ask("about");
    root.hidden = comments.length === 0;
    write(find("h2", root), bench.status.name || "This pattern");
    write(find("p", root), comments.join("\n"));
  }
  bench.board.onAct(({ name }) => {
    if (name !== "advance" && name !== "editor.stroke" && name !== "history.seek")
      bench.attempt(show);
  });
  bench.attempt(show);
}

export function mountGraph(bench: Workbench): void {
  const { board } = bench;
  const root = find("#graph");
  const graph = new PopulationGraph(find<HTMLCanvasElement>("canvas", root));
  function draw(): void {
    if (find("#tab-study").hidden) return;
    graph.draw(board.look.palette);
    const [births, deaths] = bench.status.changes?.map(BigInt) ?? [];
    const counts = { population: populationOf(board.frame), births, deaths };
    for (const [series, count] of Object.entries(counts)) {
      write(find(`.${series} dd`, root), count === undefined ? "–" : grouped(count));
    }
  }
  bench.onFrame(({ changes, starts }) => {
    const [births, deaths] = changes?.map(Number) ?? [NaN, NaN];
    const { generation = 0, population = 0 } = board.frame ?? {};
    graph.record({ generation, population, births, deaths }, starts);
    draw();
  });
  new ResizeObserver(draw).observe(root);
}

export function mountSharing(bench: Workbench, commands: Commands): void {
  const { board } = bench;
  const box = find<HTMLTextAreaElement>("#share textarea");

  async function offer(making: Promise<string>, news: string): Promise<void> {
    const copied = toClipboard(making);
    box.value = await making;
    box.hidden = false;
    bench.stamp().onabort = () => {
      box.hidden = true;
    };
    if (await copied) {
      bench.say(news);
      return;
    }
    if (find("#tab-share").hidden) find("[data-tab=share]").click();
    box.select();
    bench.say("The browser kept the clipboard shut. The text is selected, for you to copy.");
  }

  function directive(): Promise<string> {
    const { speed } = board.playback;
    const options = {
      speed: speed > 10_000 ? "max" : String(speed),
      colour: ["shape", "kind"].includes(board.look.colour) ? board.look.colour : "state",
      ...(bench.covering?.figure() ?? flatFigure()),
    };
    return board.ask("directive", { view: board.camera.rect, options });
  }

  function flatFigure(): Fields {
    const overlay = [...bench.scenery.keys()].join(", ");
    return {
      ...(overlay && { kind: "surface", overlay }),
      ...(bench.setup.size && { copies: board.look.copies }),
      ...(bench.viewpoint.following && { follow: "yes" }),
    };
  }

  commands.add("Sharing", {
    link: {
      says: "Copy a link",
      keys: ["l"],
      run: () => offer(bench.address.link(), "Link copied."),
    },
    figure: {
      says: "Copy as a figure for an article",
      run: () => offer(directive(), "Figure copied. Paste it into a page of your article."),
    },
  });
}
