/** What passes between a page and its worker. */

import type { Wording } from "../ui/words";

/** Absolute addresses of the runtime's parts. */
export interface Runtime {
  root: string;
  worker: string;
  pyodide: string;
  stdlib: string;
  wheel: string;
  lock: string;
  /** As `tilelife.live.bridge.Listing`, whose paths count from the root. */
  listing: object;
  checksums: { stdlib: string; wheel: string };
  env?: Record<string, string>;
  /** What differs for the worker that runs a reader's own code, with paths from the root. */
  cells?: { worker: string; stdlib: string; checksum: string };
}

/** As `tilelife.live.bridge.Order`. */
export interface Order {
  handle: number | null;
  name: string | null;
  /** JSON, except that a top-level Uint8Array arrives as bytes. */
  arguments: object;
}

export type Request = { start: Runtime } | { id: number; order: Order };

export type Reply =
  | { id: number; value: unknown }
  /** `mistake` tells bad input, whose message is for the reader, from a fault of ours. */
  | { id: number; error: Wording; mistake: boolean }
  /** What a cell has printed, while it is still running. */
  | { printed: string }
  | { loading: true }
  | { started: true }
  | { failed: Wording };
