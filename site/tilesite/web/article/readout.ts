/** The counts and the Play button that lie under a board. */

import type { LifeBoard } from "../board/life-board";
import { make } from "../ui/elements";
import { HOLE, language, phrase, shareOf } from "../ui/words";

/** For a screen reader. The readout itself changes too often to be announced. */
export function sayCounts(board: LifeBoard): void {
  const { generation: number = 0, population: count = 0 } = board.frame ?? {};
  const counts = [phrase("generation {number}", { number }), phrase("{count} alive", { count })];
  board.voice.say(counts.join(", "));
}

/** With `tileCount`, the population is shown as a share of that. */
export function showCounts(board: LifeBoard, tileCount?: number): void {
  const { generation = 0, population = 0 } = board.frame ?? {};
  const counted = (english: string, count: number, shown = language.number(count)) =>
    language
      .word(english, { count })
      .split(HOLE)
      .map((text, place) => (place % 2 ? make("b", {}, shown) : text));
  // The words are written again, because a plural may have changed.
  board
    .querySelector(".readout")
    ?.replaceChildren(
      ...counted("generation {number}", generation),
      " · ",
      ...(tileCount
        ? counted("{share} alive", population, shareOf(population, tileCount))
        : counted("{count} alive", population)),
    );
}

export function showPlaying(board: LifeBoard): void {
  const { playing } = board.playback;
  const label = board.querySelector("[data-action=play] span");
  board.toggleAttribute("data-playing", playing);
  if (label) label.textContent = playing ? phrase("Pause") : phrase("Play");
}
