/** The console's draft and earlier code, which this browser keeps. Neither is ever in a link. */

import { ifStorageWorks } from "../../ui/storage";

const DRAFT = "tilelife-console-1:draft";
const HISTORY = "tilelife-console-1:history";
const MOST_ENTRIES = 50;
const MOST_CHARACTERS = 200_000;

/** Storage may be full or forbidden, and then the history lasts as long as the page. */
let unstored: string[] | undefined;

export function keptDraft(): string | undefined {
  return ifStorageWorks(() => localStorage.getItem(DRAFT)) ?? undefined;
}

export function keepDraft(text: string): void {
  ifStorageWorks(() => localStorage.setItem(DRAFT, text));
}

/** The latest first. It is read afresh, since another tab may have added to it. */
export function keptHistory(): string[] {
  const stored = unstored ?? ifStorageWorks(() => JSON.parse(localStorage.getItem(HISTORY) ?? ""));
  return Array.isArray(stored) ? stored.filter((entry) => typeof entry === "string") : [];
}

export function addToHistory(source: string): void {
  if (!source.trim()) return;
  let room = MOST_CHARACTERS - source.length;
  const earlier = keptHistory().filter((entry) => {
    if (entry === source) return false;
    room -= entry.length;
    return room >= 0;
  });
  keepHistory([source, ...earlier].slice(0, MOST_ENTRIES));
}

export function keepHistory(entries: string[]): void {
  try {
    localStorage.setItem(HISTORY, JSON.stringify(entries));
    unstored = undefined;
  } catch {
    unstored = entries;
  }
}
