import { createRequire } from "node:module";
import type { Script } from "node:vm";
import type * as BareHost from "../bare-host.ts";
import type * as Program from "../program.ts";

// Importing one of Node's modules would evaluate all that it exports, which takes some milliseconds more than this.
export const require = createRequire(import.meta.url);

/** Each of these modules is built into one script, since Node 20 can keep the bytecode of a script but not of a module. */
export interface SavedScripts {
  readonly "bare-host": typeof BareHost;
  readonly program: typeof Program;
}

/** Bytecode suits only the Node that made it. Any other finds no such file, and compiles the script as usual. */
export function bytecodeFile(name: keyof SavedScripts): string {
  return `scripts/${name}-${process.version}-${process.platform}-${process.arch}.bytecode`;
}

/** Runs a script of the `dist` folder that `beside` is in. */
export function runSavedScript<Name extends keyof SavedScripts>(
  name: Name,
  beside = import.meta.url,
): { readonly exports: SavedScripts[Name]; readonly script: Script } {
  const { existsSync, readFileSync }: typeof import("node:fs") = require("node:fs");
  const vm: typeof import("node:vm") = require("node:vm");
  const source = new URL(`scripts/${name}.js`, beside);
  const bytecode = new URL(bytecodeFile(name), beside);
  const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
  // Bytecode keeps the name that it was made under, so a path would be that of the machine that built it.
  const script = new vm.Script(readFileSync(source, "latin1"), { filename: `understudy:${name}.js`, cachedData });
  return { script, exports: script.runInThisContext()(require, source.href, (module: string) => import(module)) };
}
