/** Runs first on a page that is not in plain English. It mirrors tilesite.toolchain.language. */

import { filled, HOLE, language, type Wording } from "../ui/words";

type Forms = Partial<Record<Intl.LDMLPluralRule, string>> & { other: string };

const NUMBER = /^(\d+(?:,\d{3})*)(?:\.(\d+))?$/;

const page: { locale: string; words: Record<string, string | Forms> } = JSON.parse(
  document.getElementById("site-words")?.textContent ?? "",
);
const words = new Map(Object.entries(page.words));

/** As the build writes them, so that a count does not change its look when the board wakes. */
function numbers(options: Intl.NumberFormatOptions = {}): Intl.NumberFormat {
  return new Intl.NumberFormat(page.locale, {
    useGrouping: true,
    numberingSystem: "latn",
    ...options,
  });
}

/** The value of a number as Python writes it, and its decimal places. */
function numberIn(text: string): [number, Intl.NumberFormatOptions] | null {
  const [, whole, fraction = ""] = text.match(NUMBER) ?? [];
  if (!whole || text.length > 15) return null;
  return [Number(text.replaceAll(",", "")), { minimumFractionDigits: fraction.length }];
}

/** Of plural forms, the one for `{count}`, or else for the first number in the English. */
function word(english: string, values: Record<string, unknown> = {}): string {
  const forms = words.get(english) ?? english;
  if (typeof forms === "string") return forms;
  const holes = ["count", ...[...english.matchAll(HOLE)].map(([, hole]) => hole)];
  const count = holes.map((hole) => numberIn(String(values[hole]))).find(Boolean);
  const form = count ? new Intl.PluralRules(page.locale, count[1]).select(count[0]) : "other";
  return forms[form] ?? forms.other;
}

/** Wholly in the page's language, or else wholly in English. */
function translated(said: Wording): string {
  let isWhole = true;
  const attempt = filled(said, (english, values) => {
    if (words.has(english)) return word(english, values);
    const number = numberIn(english);
    if (number) return numbers(number[1]).format(number[0]);
    isWhole &&= !/[a-z]/i.test(english.replace(HOLE, ""));
    return english;
  });
  return isWhole || page.locale.split("-")[0] === "en" ? attempt : filled(said);
}

Object.assign(language, { locale: page.locale, word, number: numbers().format, translated });
