// Runs a page's cells, which may be a stranger's. Arguments: the pyodide package, and its library.
// It is given a line of JSON and then tilelife as an archive, and prints a line for each reply.
import { readFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, stdLibURL] = process.argv.slice(2);
const given = new Uint8Array(readFileSync(0));
const split = given.indexOf(10);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const ignore = () => {};
const pyodide = await loadPyodide({
  indexURL: runtime,
  stdLibURL,
  env: { PYTHONHASHSEED: "0" },
  // All that `import js` gives: what our engines need for their full speed.
  jsglobals: { WebAssembly, Uint8Array },
  // By default it is this file's path.
  _sysExecutable: "./this.program",
  stdin: () => null,
  stdout: ignore,
  stderr: ignore,
});
pyodide.unpackArchive(given.slice(split + 1), "zip", { extractDir: "/packages" });
pyodide.runPython("import sys; sys.path.append('/packages')");
const building = pyodide.pyimport("tilelife.live.cells.building");

// From here on Deno refuses every file, address and program, whatever a cell gets hold of.
Deno.permissions.revokeSync({ name: "read" });
// These ask no leave to write in Deno's own folder, and a worker would have them anew.
for (const name of ["caches", "localStorage", "Worker"]) delete globalThis[name];

function send(line) {
  const bytes = new TextEncoder().encode(`\n\0${line}\n`);
  for (let at = 0; at < bytes.length; ) at += writeSync(1, bytes, at);
}

building.carry_out(new TextDecoder().decode(given.subarray(0, split)), send);
// Nothing that a cell left for later may run.
Deno.exit();
