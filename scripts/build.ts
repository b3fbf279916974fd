import { chmodSync, rmSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";
import manifest from "../package.json" with { type: "json" };
import { writeLicences } from "./assets/licences.ts";
import { buildScripts, saveBytecode } from "./assets/saved-scripts.ts";

for (const folder of ["dist/chunks", "dist/scripts"]) rmSync(folder, { recursive: true, force: true });

const common = {
  bundle: true,
  // There is less text to read at every start. Names are kept, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 240,
  format: "esm",
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  // These load at first need, from where npm put them.
  external: ["@napi-rs/canvas", "gettext-parser"],
  logLevel: "warning",
} satisfies BuildOptions;

const { metafile } = await build({
  ...common,
  entryPoints: { "host-shim": "cli/bin/host-shim.ts", index: "index.ts" },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  splitting: true,
  metafile: true,
  // Bundled CommonJS packages call `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
});

// Each bin is one small file, since every further module that it imports costs time.
await build({ ...common, entryPoints: ["cli/bin/understudy.ts", "cli/bin/ludic-ui-preview.ts"], outdir: "dist" });
const scripts = await buildScripts(common);
for (const bin of Object.values(manifest.bin)) chmodSync(bin, 0o755);

// Each step writes what its part of the product reads from `dist/`.
await import("./assets/font.ts");
const page = await import("./assets/inspector.ts");
writeLicences([metafile, page.metafile, ...scripts]);
saveBytecode();

if (process.argv.includes("--types")) await import("./assets/types.ts");
