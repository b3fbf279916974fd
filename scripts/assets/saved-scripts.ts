import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { type BuildOptions, build, buildSync, type Metafile, type Plugin } from "esbuild";
import type { SavedScripts } from "../../cli/bin/saved-script.ts";

const WARM_UP_FILE = ".cache/warm-up.mjs";

/** These requests use what a first frame commonly needs. */
const FIRST_FRAME = [
  "hello",
  "viewport 800 600 1",
  `load Row ${JSON.stringify('<row class="line"><p>{label}</p><button id="go" on-click="set n = 1">Go</button></row>')} ""`,
  `load List ${JSON.stringify('<col><each in="{rows}" as="row"><if test="{row.n > 0}"><Row label="{row.name}"/></if></each></col>')} ${JSON.stringify(".line, col > p:hover { padding: 2px 4px; width: 50%; background: #203040; color: white; flex-wrap: wrap }")}`,
  'model List {"rows": [{"name": "one", "n": 1}, {"name": "two", "n": 2}]}',
  "show List",
  "frame 0",
];

const FASTIFY_FILE = "scripts/fastify.cjs";

const fastifyStaysApart: Plugin = {
  name: "fastify",
  setup: (script) => script.onResolve({ filter: /^fastify$/ }, () => ({ path: `./${FASTIFY_FILE}`, external: true })),
};

/** Writes the scripts that the bins run. Fastify is as large as all the rest, and is read only for an inspector. */
export function buildScripts(common: BuildOptions): Promise<Metafile[]> {
  const fastify = build({
    ...common,
    entryPoints: ["fastify"],
    format: "cjs",
    outfile: `dist/${FASTIFY_FILE}`,
    metafile: true,
  });
  return Promise.all([
    buildScript("bare-host", common),
    buildScript("program", common),
    fastify.then(({ metafile }) => metafile),
  ]);
}

/** Writes a script in the form that `cli/bin/saved-script.ts` runs. */
async function buildScript(name: keyof SavedScripts, common: BuildOptions): Promise<Metafile> {
  const { outputFiles, metafile } = await build({
    ...common,
    entryPoints: [`cli/${name}.ts`],
    format: "cjs",
    define: { "import.meta.url": "scriptUrl" },
    plugins: [fastifyStaysApart],
    write: false,
    metafile: true,
  });
  // A script has no `import()` of its own, so it is handed one.
  const body = outputFiles[0]?.text.replace(/(?<![#@.\w])import\(/g, "importModule(");
  const script = `(function (require, scriptUrl, importModule) { "use strict"; const module = {};\n${body}\nreturn module.exports; })`;
  // It is read one character a byte, which is quicker than UTF-8.
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  mkdirSync("dist/scripts", { recursive: true });
  writeFileSync(`dist/scripts/${name}.js`, script.replace(/[\u0080-\uffff]/g, escaped));
  return metafile;
}

/** The warm-up runs in a plain Node, since bytecode is refused by one with other flags than the one that made it. */
export function saveBytecode(): void {
  buildSync({
    entryPoints: ["scripts/assets/warm-up.ts"],
    outfile: WARM_UP_FILE,
    bundle: true,
    platform: "node",
    format: "esm",
  });
  const { PATH, SystemRoot, TEMP, TMPDIR } = process.env;
  const options = { input: FIRST_FRAME.join("\n"), env: { PATH, SystemRoot, TEMP, TMPDIR }, stdio: "pipe" } as const;
  for (const name of ["bare-host", "program"]) execFileSync(process.execPath, [WARM_UP_FILE, name], options);
}
