/** Starts Pyodide with our wheel, or says why it cannot. */

import type { PyodideInterface } from "pyodide";
import type { Template } from "./declarations";
import type { Runtime } from "./messages";

const WASM = "application/wasm";
const ordinaryFetch = fetch.bind(self);

/** Why a part of the runtime is not to be had, in words that the page can translate. */
export class BootFailure extends Error {
  readonly wording: Template;

  constructor(text: string, url: string, more: Record<string, string> = {}) {
    super(text);
    this.wording = {
      text,
      values: { file: url.slice(url.lastIndexOf("/") + 1), ...more },
      words: {},
    };
  }
}

function unreachable(url: string): never {
  throw new BootFailure("{file} could not be fetched. Check your connection.", url);
}

function damaged(url: string): never {
  throw new BootFailure("{file} arrived damaged or cut short.", url);
}

async function fetchPart(url: string, options?: RequestInit): Promise<Response> {
  const response = await ordinaryFetch(url, options).catch(() => unreachable(url));
  const status = `${response.status}`;
  if (!response.ok)
    throw new BootFailure("The server answered {status} for {file}.", url, { status });
  if (response.headers.get("content-type")?.startsWith("text/html")) {
    throw new BootFailure("The server sent a web page in place of {file}.", url);
  }
  return response;
}

/** A checked fetch fails alike for every cause. A plain one tells which, and renews the cache. */
async function fetchWhole(url: string, integrity: string): Promise<Response> {
  const checked = () => ordinaryFetch(url, { integrity });
  return checked().catch(async () => {
    await (await fetchPart(url, { cache: "reload" })).arrayBuffer().catch(() => damaged(url));
    return checked().catch(() => damaged(url));
  });
}

/** Some hosts do not know the media type, and browsers then refuse to compile the file. */
function asWasm(response: Response): Response {
  if (response.headers.get("content-type") === WASM) return response;
  return new Response(response.body, { headers: { "content-type": WASM } });
}

async function asJson(response: Response, url: string): Promise<Response> {
  await response
    .clone()
    .json()
    .catch(() => damaged(url));
  return response;
}

/** Pyodide only logs a .wasm that will not compile, and then waits for ever. */
function compileFailure(url: string): Promise<never> {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (source, imports) => {
      const instance = instantiate(source, imports);
      instance.catch(({ message: cause }: Error) =>
        reject(
          new BootFailure("{file} is damaged, or too new for this browser ({cause}).", url, {
            cause,
          }),
        ),
      );
      return instance;
    };
  });
}

async function watchArrival(response: Response, arriving: () => void): Promise<void> {
  const reader = response.clone().body?.getReader();
  while (reader && !(await reader.read()).done) arriving();
}

/** `arriving` is called for each piece of the largest part, and at the end of any other. */
export async function boot(runtime: Runtime, arriving: () => void): Promise<PyodideInterface> {
  const arrivals = new PerformanceObserver(arriving);
  arrivals.observe({ type: "resource" });
  // Every part is asked for at once. Pyodide's own requests then get these answers.
  const wasm = `${runtime.pyodide}pyodide.asm.wasm`;
  const parts = new Map([
    [wasm, fetchPart(wasm).then(asWasm)],
    [runtime.stdlib, fetchWhole(runtime.stdlib, runtime.checksums.stdlib)],
    [runtime.lock, fetchPart(runtime.lock).then((response) => asJson(response, runtime.lock))],
  ]);
  // Whoever needs the part reports its failure.
  parts
    .get(wasm)
    ?.then((response) => watchArrival(response, arriving))
    .catch(() => {});
  self.fetch = (url, init) => parts.get(String(url)) ?? ordinaryFetch(url, init);
  const script = (url: string) => import(url).catch(() => unreachable(url));
  const loading = script(`${runtime.pyodide}pyodide.mjs`).then(
    ({ loadPyodide }: typeof import("pyodide")) =>
      loadPyodide({
        indexURL: runtime.pyodide,
        stdLibURL: runtime.stdlib,
        lockFileURL: runtime.lock,
        env: runtime.env ?? {},
      }),
  );
  const fetching = Promise.all([
    fetchWhole(runtime.wheel, runtime.checksums.wheel).then((response) => response.arrayBuffer()),
    script(`${runtime.pyodide}pyodide.asm.mjs`),
    ...parts.values(),
  ]);
  // A part that failed explains more than whatever Pyodide made of its absence.
  const started = Promise.race([loading, compileFailure(wasm)]).finally(() => fetching);
  const [pyodide, [wheel]] = await Promise.all([started, fetching]);
  self.fetch = ordinaryFetch;
  arrivals.disconnect();
  // A pure wheel can be imported as it is, which saves unpacking it.
  pyodide.FS.writeFile("/tilelife.whl", new Uint8Array(wheel));
  pyodide.runPython("import sys; sys.path.insert(0, '/tilelife.whl')");
  return pyodide;
}
