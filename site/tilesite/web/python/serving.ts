/** What a worker does: it carries orders to `tilelife.live.bridge`, in the order sent. */

import type { PyodideInterface } from "pyodide";
import type { PyProxy } from "pyodide/ffi";
import { BootFailure, boot } from "./boot";
import type { Order, Reply, Request, Runtime } from "./messages";

type Blobs = [string, Uint8Array][];
type Dispatch = (order: string, blobs: Blobs) => PyProxy;
type Preparation = (pyodide: PyodideInterface, bridge: PyProxy) => void;

export function reply(message: Reply, transfer: Transferable[] = []): void {
  self.postMessage(message, { transfer });
}

/** Python asks for a tiling in the middle of a call, so the request has to block. */
function readSiteFile(root: string, path: string): Uint8Array | number {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(path.split("/").map(encodeURIComponent).join("/"), root), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return 0;
  }
  return request.status === 200 ? new Uint8Array(request.response) : request.status;
}

async function start(runtime: Runtime, prepare?: Preparation): Promise<Dispatch> {
  const pyodide = await boot(runtime, () => reply({ loading: true }));
  const module = pyodide.pyimport("tilelife.live.bridge");
  const bridge = module.connect(
    (path: string) => readSiteFile(runtime.root, path),
    JSON.stringify(runtime.listing),
  );
  prepare?.(pyodide, bridge);
  return bridge.dispatch;
}

function carryOut(dispatch: Dispatch, id: number, order: Order): void {
  const entries = Object.entries(order.arguments);
  const sent = entries.filter(([, value]) => value instanceof Uint8Array) as Blobs;
  const plain = Object.fromEntries(entries.filter(([, value]) => !(value instanceof Uint8Array)));
  const proxy = dispatch(JSON.stringify({ ...order, arguments: plain }), sent);
  const [text, blobs]: [string, Uint8Array[]] = proxy.toJs({ create_pyproxies: false });
  proxy.destroy();
  const answer = JSON.parse(text, blobs.length ? (_, it) => blobs[it?.$bytes] ?? it : undefined);
  reply(
    { id, ...answer },
    blobs.map((bytes) => bytes.buffer as ArrayBuffer),
  );
}

/** Emscripten throws plain objects, and Python's errors end a traceback with their cause. */
function causeOf(error: unknown): string {
  const text = String((error as Error | null)?.message ?? JSON.stringify(error)).trim();
  return text.startsWith("Traceback") ? text.slice(text.lastIndexOf("\n") + 1) : text;
}

export function serve(prepare?: Preparation): void {
  let ready: Promise<Dispatch>;

  self.onmessage = async ({ data }: MessageEvent<Request>) => {
    try {
      if ("start" in data) {
        ready = start(data.start, prepare);
        await ready;
        reply({ started: true });
      } else {
        carryOut(await ready, data.id, data.order);
      }
    } catch (error) {
      // The bridge answers for Python's own exceptions, so this is the runtime itself failing.
      reply({ failed: error instanceof BootFailure ? error.wording : causeOf(error) });
    }
  };
}
