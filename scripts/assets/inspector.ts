import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { BUNDLED_FONT_FILES } from "../../render/node/bundled-font.ts";

const packed = (path: string) => gzipSync(readFileSync(path)).toString("base64");
const font = { face: packed(BUNDLED_FONT_FILES.face()), metrics: packed(BUNDLED_FONT_FILES.metrics()) };

export const { metafile } = await build({
  metafile: true,
  entryPoints: {
    index: "inspector/page/index.html",
    icon: "inspector/page/icon.svg",
    page: "inspector/page/main.tsx",
  },
  loader: { ".html": "copy", ".svg": "copy" },
  define: { BUNDLED_FONT: JSON.stringify(font) },
  banner: { js: "/*! Includes Preact (MIT licence) and Noto Sans (SIL Open Font License 1.1). */" },
  outdir: "dist/inspector",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2023",
  logLevel: "warning",
});

// A trace is the same page in one file. Its policy lets it run only its own script, and reach no network.
const built = (name: string) => readFileSync(`dist/inspector/${name}`, "utf8");
const hashOf = (name: string) => `'sha256-${createHash("sha256").update(built(name)).digest("base64")}'`;
const policy = `default-src 'none'; script-src ${hashOf("page.js")}; style-src ${hashOf("page.css")}; img-src data:`;
writeFileSync(
  "dist/inspector/trace.html",
  `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="Understudy trace">
<meta http-equiv="content-security-policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Understudy trace</title>
<link rel="icon" href="data:image/svg+xml;base64,${btoa(built("icon.svg"))}">
<style>${built("page.css")}</style>
<script type="module">${built("page.js")}</script>
<body>
`,
);
