/** The rule tables that a reader has opened, which this browser keeps from visit to visit. */

import { python } from "../python/client";
import type { TableFile } from "../python/declarations";
import { ifStorageWorks } from "../ui/storage";

const PREFIX = "tilelife-table-1:";

/** Storage may be full or forbidden, and then a table lasts as long as the page or its link. */
const unstored = new Map<string, string>();

export function keptTables(): TableFile[] {
  const tables = new Map<string, string>();
  for (const [key, text] of ifStorageWorks(() => Object.entries<string>(localStorage)) ?? []) {
    if (key.startsWith(PREFIX)) tables.set(key.slice(PREFIX.length), text);
  }
  return [...new Map([...tables, ...unstored])]
    .map(([name, text]) => ({ name, text }))
    .sort((a, b) => a.name.localeCompare(b.name));
}

/** Says whether it will outlast the page. */
export function keepTable({ name, text }: TableFile): boolean {
  forgetTable(name);
  try {
    localStorage.setItem(PREFIX + name, text);
    return true;
  } catch {
    unstored.set(name, text);
    return false;
  }
}

export function forgetTable(name: string): void {
  unstored.delete(name);
  ifStorageWorks(() => localStorage.removeItem(PREFIX + name));
}

/** Orders are carried out in turn, so whatever is asked next can name them, and reports a loss. */
export function sendKeptTables(): void {
  const tables = keptTables();
  if (tables.length) python.call("tables.remember", { tables }).catch(() => {});
}
