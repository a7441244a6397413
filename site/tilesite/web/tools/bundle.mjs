// Bundles the entry points named as arguments into assets/, and prints what each output holds.
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: process.argv.slice(2),
  outdir: "assets",
  entryNames: "[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  // The oldest browsers that run figures, as templates/fitness.html tells their readers.
  target: ["chrome117", "firefox121", "safari16.4"],
  // Still older ones show the text and posters, so they too must be able to read the styles.
  supported: { nesting: false, "media-range": false },
  minify: true,
  metafile: true,
  logLevel: "error",
  loader: { ".svg": "text", ".woff2": "file" },
}).catch(() => process.exit(1));

process.stdout.write(JSON.stringify(metafile.outputs));
