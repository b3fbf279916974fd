import { build } from "esbuild";

await build({
  entryPoints: {
    index: "inspector/page/index.html",
    icon: "inspector/page/icon.svg",
    page: "inspector/page/main.tsx",
  },
  loader: { ".html": "copy", ".svg": "copy" },
  outdir: "dist/inspector",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2023",
  logLevel: "warning",
});
