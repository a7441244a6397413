// Runs a Python script in the browser's own runtime, with the current folder as its folder.
// Arguments: the pyodide package, a standard library archive, and the script.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, stdLibURL, script] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
// A fixed hash seed makes compiled code the same from one build to the next.
// Without the columns of its instructions it is a quarter smaller, and still has their lines.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ indexURL: runtime, stdLibURL, env });
pyodide.mountNodeFS("/work", process.cwd());
pyodide.FS.chdir("/work");
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
