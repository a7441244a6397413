/** The zoo's cards. The page comes with one set, and choosing a tiling deals others onto them. */

import { figureBoard } from "../article/figure-board";
import type { LifeBoard } from "../board/life-board";
import { messageOf, python } from "../python/client";
import type { ZooCard } from "../python/declarations";
import { ZooMenu } from "./zoo-menu";

const CARDS_A_PAGE = 12;

/** `key` names the chosen tiling in the address. */
export function mountZoo(root: HTMLElement, noun: "ship" | "grower", key: string): void {
  const places = [...root.querySelectorAll<HTMLElement>(".cards > li")];
  const opening: ZooCard[] = places.map((place) => JSON.parse(place.dataset.card ?? ""));
  const select = root.querySelector("select") as HTMLSelectElement;
  const search = root.querySelector("[type=search]") as HTMLInputElement;
  const menu = new ZooMenu(select, search);
  const status = root.querySelector(".choosing p") as HTMLElement;
  const [random, back, on] = root.querySelectorAll<HTMLButtonElement>("[data-turn]");
  const count = Math.min(CARDS_A_PAGE, places.length);
  let shown = "";
  let start = 0;
  let dealing = Promise.resolve();

  async function deal(): Promise<void> {
    const asked = new URLSearchParams(location.hash.slice(1));
    const tiling = asked.get(key) ?? "";
    start = Math.max(0, (Number.parseInt(asked.get("from") ?? "", 10) || 1) - 1);
    status.textContent = `Fetching the ${noun}s…`;
    const { cards, total } = tiling
      ? await python.call(`${noun}s.cards`, { tiling, start, count })
      : { cards: opening, total: opening.length };
    shown = tiling;
    menu.choose(tiling);
    await Promise.all(places.map((place, index) => show(place, cards[index])));
    const end = start + cards.length;
    const range = total > cards.length ? `${start + 1} to ${end} of ` : "";
    status.textContent = cards.length
      ? `${range}${total} ${noun}${total > 1 ? "s" : ""}`
      : `No ${noun} is on record here. That does not show that there is none.`;
    (back.parentElement as HTMLElement).hidden = total === cards.length;
    back.disabled = start === 0;
    on.disabled = end >= total;
  }

  function complain(error: unknown): void {
    status.textContent = messageOf(error);
  }

  function follow(): void {
    // Other fragments are the page's headings and notes.
    if (location.hash && !location.hash.startsWith(`#${key}=`)) return;
    dealing = dealing.then(deal).catch(complain);
    if (location.hash) root.scrollIntoView();
  }

  function go(tiling: string, first = 0): void {
    location.hash = `${key}=${tiling}${first ? `&from=${first + 1}` : ""}`;
  }

  select.onchange = () => go(select.value);
  const narrow = () => menu.narrow(() => shown).catch(complain);
  search.oninput = narrow;
  search.onkeydown = async ({ key: pressed }) => {
    if (pressed !== "Enter" || !search.value.trim()) return;
    await narrow();
    if (menu.offered.length) go(menu.offered[0]);
  };
  random.onclick = () => {
    const { offered } = menu;
    if (offered.length) go(offered[Math.floor(Math.random() * offered.length)]);
  };
  back.onclick = () => go(shown, Math.max(0, start - count));
  on.onclick = () => go(shown, start + count);
  addEventListener("hashchange", follow);
  if (location.hash) follow();
}

async function show(place: HTMLElement, card?: ZooCard): Promise<void> {
  place.hidden = !card;
  if (!card) return;
  const board = place.querySelector("life-board") as LifeBoard;
  const figure = figureBoard(board);
  const changed = await figure.change(card.fields, { view: card.view, focus: null });
  if (!changed) return;
  board.playback.speed = card.speed;
  figure.settings.stop = card.stop;
  board.lastGeneration = card.stop ?? Infinity;
  for (const fact of place.querySelectorAll<HTMLElement>("[data-fact]")) {
    fact.textContent = card.facts[fact.dataset.fact ?? ""];
  }
  const link = place.querySelector<HTMLAnchorElement>("a.open");
  if (link) link.hash = card.fragment;
  const poster = board.querySelector("img");
  if (poster) poster.alt = `A ${card.facts.kind ?? "ship"} of ${card.facts.rule}.`;
}
