import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";
import { BYTECODE_FILE } from "../../cli/bin/launch.ts";

/** V8 saves the bytecode of the functions that have run, so these requests use what a first frame commonly needs. */
const WARM_UP = [
  "hello",
  "viewport 800 600 1",
  `load Row ${JSON.stringify('<row class="line"><p>{label}</p><button id="go" on-click="set n = 1">Go</button></row>')} ""`,
  `load List ${JSON.stringify('<col><each in="{rows}" as="row"><if test="{row.n > 0}"><Row label="{row.name}"/></if></each></col>')} ${JSON.stringify(".line, col > p:hover { padding: 2px 4px; width: 50%; background: #203040; color: white; flex-wrap: wrap }")}`,
  'model List {"rows": [{"name": "one", "n": 1}, {"name": "two", "n": 2}]}',
  "show List",
  "frame 0",
];

const SAVE_BYTECODE = `
  const url = require("node:url").pathToFileURL("dist/bare-host.js").href;
  const script = new vm.Script(fs.readFileSync("dist/bare-host.js", "latin1"), { filename: url });
  script.runInThisContext()(require, url).bareHostFor([])()
    .then(() => fs.writeFileSync("dist/${BYTECODE_FILE}", script.createCachedData()));`;

/** Writes the script and the bytecode that `cli/bin/launch.ts` runs. */
export async function buildBareHost(common: BuildOptions): Promise<void> {
  const { outputFiles } = await build({
    ...common,
    entryPoints: ["cli/bare-host.ts"],
    format: "cjs",
    define: { "import.meta.url": "scriptUrl" },
    write: false,
  });
  // A script has no `import()` of its own, so it is handed one.
  const body = outputFiles?.[0]?.text.replaceAll('import("', 'importModule("');
  const script = `(function (require, scriptUrl, importModule) { "use strict"; const module = {};\n${body}\nreturn module.exports; })`;
  // It is read one character a byte, which is quicker than UTF-8.
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync("dist/bare-host.js", script.replace(/[\u0080-\uffff]/g, escaped));
  const { PATH, SystemRoot } = process.env;
  execFileSync(process.execPath, ["-e", SAVE_BYTECODE], { input: WARM_UP.join("\n"), env: { PATH, SystemRoot } });
}
