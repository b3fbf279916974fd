import { chmodSync, rmSync } from "node:fs";
import { build } from "esbuild";
import manifest from "../package.json" with { type: "json" };
import { writeLicences } from "./assets/licences.ts";

rmSync("dist/chunks", { recursive: true, force: true });

const { metafile } = await build({
  entryPoints: {
    understudy: "cli/bin/understudy.ts",
    "ludic-ui-preview": "cli/bin/ludic-ui-preview.ts",
    "host-shim": "cli/bin/host-shim.ts",
    index: "index.ts",
  },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  // Less text to read at every start. Names are kept, for stack traces.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 240,
  format: "esm",
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  // These load at first need, from where npm put them.
  external: ["@napi-rs/canvas", "gettext-parser"],
  metafile: true,
  // Bundled CommonJS packages call `require` for Node's own modules.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
  logLevel: "warning",
});
for (const bin of Object.values(manifest.bin)) chmodSync(bin, 0o755);

// Each step writes what its part of the product reads from `dist/`.
await import("./assets/font.ts");
const page = await import("./assets/inspector.ts");
writeLicences([metafile, page.metafile]);

if (process.argv.includes("--types")) await import("./assets/types.ts");
