import { build } from "esbuild";

export const { metafile } = await build({
  metafile: true,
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
