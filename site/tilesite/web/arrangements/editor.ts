/** The picture editor, for a figure and for the explorer. Python says what each picture is. */

import type { LifeBoard } from "../board/life-board";
import type { ClassPicture, Gallery, SplitPictures, Surroundings } from "../python/declarations";
import { hint } from "../ui/controls";
import { make } from "../ui/elements";
import { capitalised, language, phrase } from "../ui/words";
import { drawRing } from "./ring";
import "./editor.css";

type Choice = { ring?: string; half?: Gallery["half"]; count?: number; painted?: number[] };

export interface Host {
  study: LifeBoard["study"];
  /** Runs the board on under this rule. */
  setRule(rule: string): Promise<unknown>;
  /** Runs `work` once Python can answer, and shows what it throws. */
  attempt(work: () => Promise<unknown>): Promise<unknown>;
  shown?(gallery: Gallery): void;
}

const PRESSED = { none: "false", some: "mixed", all: "true" };

export class PictureEditor {
  readonly element = make("div", { className: "pictures" });
  private choice: Choice = {};
  private turn: Promise<unknown> = Promise.resolve();

  constructor(private readonly host: Host) {}

  /** Asks again, as after a change of rule or tiling. */
  refresh(): Promise<unknown> {
    return this.inTurn(async () => {});
  }

  show(gallery: Gallery): void {
    const { tiles, tile, half, count, painted } = gallery;
    const keepsPainting = this.choice.ring === tiles[tile].ring && this.choice.painted;
    this.choice = { ring: tiles[tile].ring, half, count };
    if (keepsPainting) this.choice.painted = painted?.live;

    const focused = this.element.querySelector<HTMLElement>(":focus")?.dataset.key;
    this.element.replaceChildren(
      ...(tiles.length > 1 ? [this.tiles(gallery)] : []),
      this.halves(gallery),
      this.counts(gallery),
      ...(painted ? [this.easel(gallery, painted)] : []),
      make("div", { className: "splits" }, ...gallery.splits.map((it) => this.split(gallery, it))),
    );
    this.element.querySelector<HTMLElement>(`[data-key="${focused}"]`)?.focus();
    this.host.shown?.(gallery);
  }

  /** Taps queue, so that each starts from what the one before has left. */
  private inTurn(work: () => Promise<unknown>): Promise<unknown> {
    const { host } = this;
    this.turn = this.turn.then(() =>
      host.attempt(async () => {
        await work();
        this.show(await host.study("arrangements.gallery", this.choice));
      }),
    );
    return this.turn;
  }

  private choose(change: Choice): void {
    this.inTurn(async () => Object.assign(this.choice, { painted: undefined }, change));
  }

  private edit(rule: () => Promise<string>): void {
    this.inTurn(async () => this.host.setRule(await rule()));
  }

  private button(key: string, label: string, pressed: unknown, onclick: () => void) {
    const button = make("button", { type: "button", ariaLabel: label, title: label, onclick });
    button.ariaPressed = String(pressed);
    button.dataset.key = key;
    return button;
  }

  private tiles({ tiles, tile }: Gallery): HTMLElement {
    const buttons = tiles.map((each, index) => {
      const choose = () => this.choose({ ring: each.ring });
      const button = this.button(each.ring, titleOf(each), index === tile, choose);
      button.append(drawRing(each, [], "chosen"));
      return button;
    });
    const group = make("div", { className: "tiles", role: "group" }, ...buttons);
    group.ariaLabel = phrase("Tiles");
    return make("div", {}, group, hint(titleOf(tiles[tile])));
  }

  private halves({ half }: Gallery): HTMLElement {
    const words = { birth: phrase("Born with"), survival: phrase("Survives with") };
    const buttons = (["birth", "survival"] as const).map((each) => {
      const button = this.button(each, words[each], each === half, () =>
        this.choose({ half: each }),
      );
      button.append(words[each]);
      return button;
    });
    return make("div", { className: "halves" }, ...buttons);
  }

  private counts({ shares, count: chosen }: Gallery): HTMLElement {
    const buttons = shares.map((share, count) => {
      const label = phrase("Show {count} alive", { count });
      const button = this.button(`n${count}`, label, count === chosen, () =>
        this.choose({ count }),
      );
      button.dataset.share = share;
      button.append(String(count));
      return button;
    });
    return make("div", { className: "counts" }, ...buttons);
  }

  private split(gallery: Gallery, { edges, share, pictures }: SplitPictures): HTMLElement {
    const { tiles, tile, half, count } = gallery;
    const title = tiles.some(({ corners }) => corners)
      ? phrase("{edges} by edge, {corners} by corner", { edges, corners: count - edges })
      : phrase("{edges} by edge", { edges });
    const all = this.button(`e${edges}`, title, PRESSED[share], () => {
      // The share on screen may be a tap behind.
      this.edit(async () => {
        const now = await this.host.study("arrangements.gallery", { ...this.choice, half, count });
        const lives = now.splits.find((each) => each.edges === edges)?.share !== "all";
        return this.host.study("arrangements.with_count_set", { half, count, edges, lives });
      });
    });
    all.className = "whole";
    all.append(title);
    const cards = pictures.map((picture) => {
      const card = this.switchFor(gallery, picture, picture.name);
      card.append(drawRing(tiles[tile], picture.live, half));
      if (picture.letter) card.append(`${count}${picture.letter}`);
      return card;
    });
    return make("div", {}, all, make("div", { className: "classes" }, ...cards));
  }

  private switchFor({ half, count }: Gallery, picture: ClassPicture, key: string): HTMLElement {
    const { name, letter, lives } = picture;
    return this.button(key, letter ? `${count}${letter}` : inWords(name), lives, () =>
      this.edit(() => this.host.study("arrangements.with_class_switched", { half, name })),
    );
  }

  /** One large ring whose neighbours can be tapped, and the switch for the class that they make. */
  private easel(gallery: Gallery, painted: ClassPicture): HTMLElement {
    const { tiles, tile, half, count, total } = gallery;
    const ring = drawRing(tiles[tile], painted.live, half);
    ring.ariaHidden = null;
    [...ring.children].slice(1).forEach((polygon, place) => {
      const flip = () =>
        this.inTurn(async () => {
          const places = new Set(this.choice.painted ?? painted.live);
          if (!places.delete(place)) places.add(place);
          Object.assign(this.choice, { painted: [...places], count: places.size });
        });
      const key = (event: KeyboardEvent) => {
        if (event.key !== " " && event.key !== "Enter") return;
        event.preventDefault();
        event.stopPropagation();
        flip();
      };
      Object.assign(polygon, { role: "checkbox", tabIndex: 0, onclick: flip, onkeydown: key });
      polygon.ariaChecked = String(painted.live.includes(place));
      polygon.ariaLabel = phrase("Neighbour {number}", { number: place + 1 });
      polygon.setAttribute("data-key", `p${place}`);
    });
    const fate = this.switchFor(gallery, painted, "painted");
    fate.className = "whole";
    fate.ariaLabel = half === "birth" ? phrase("Born like this") : phrase("Survives like this");
    fate.append(fate.ariaLabel);
    const advice = phrase("Classes with {count} alive: {total}. Tap neighbours to paint one.", {
      count,
      total,
    });
    return make("div", { className: "easel" }, hint(advice), ring, fate);
  }
}

/** A class's name has a letter for each neighbour in turn, and e and c are the live ones. */
function inWords(name: string): string {
  const live = [...name].flatMap((letter, place) => {
    const number = place + 1;
    if (letter === "e") return phrase("neighbour {number} by edge", { number });
    return letter === "c" ? phrase("neighbour {number} by corner", { number }) : [];
  });
  if (!live.length) return phrase("{count} alive", { count: 0 });
  return phrase("Alive, counting round: {list}", { list: live.join(", ") });
}

function titleOf({ shape, edges, corners }: Surroundings): string {
  const around = phrase("{edges} by edge, {corners} by corner", { edges, corners });
  return shape === "tile" ? around : `${capitalised(language.translated(shape))}: ${around}`;
}
