import type { Template } from "../python/declarations";

/** A name or a sentence from Python or its worker, as `tilelife.messages.Wording`. */
export type Wording = string | Template;
type Word = (english: string, values?: Record<string, unknown>) => string;

export const HOLE = /\{(\w+)\}/g;

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** English, unless words/translation.ts is on the page. */
export const language = {
  locale: "en",
  word: ((english) => english) as Word,
  number: new Intl.NumberFormat("en").format as (value: number) => string,
  translated: (said: Wording) => filled(said),
};

/** A percentage, with enough places that a few live tiles do not read as none. */
export function shareOf(count: number, tiles: number): string {
  const minimumFractionDigits = count * 1000 >= tiles || !count ? 1 : 4;
  const options = { style: "percent", numberingSystem: "latn", minimumFractionDigits } as const;
  return (count / tiles).toLocaleString(language.locale, { ...options, roundingMode: "halfEven" });
}

export function filled(said: Wording, word: Word = (english) => english): string {
  if (typeof said === "string") return word(said);
  const { text, values, words } = said;
  return word(text, words).replace(HOLE, (_, hole) => values[hole] ?? filled(words[hole], word));
}

/** Words for a figure, listed in tilesite/words/. Each `{hole}` is filled from `values`. */
export function phrase(english: string, values: Record<string, string | number> = {}): string {
  return language.word(english, values).replace(HOLE, (_, hole) => {
    const value = values[hole];
    return typeof value === "number" ? language.number(value) : value;
  });
}
