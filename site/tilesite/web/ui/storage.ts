/** Undefined if the browser's storage is full or forbidden, as in some frames. */
export function ifStorageWorks<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
