import { createRequire } from "node:module";
import type * as BareHost from "../bare-host.ts";

// Importing one of Node's modules would evaluate all that it exports, which takes some milliseconds more than this.
const require = createRequire(import.meta.url);

/** Bytecode suits only the Node that made it. Any other finds no such file, and compiles the script as usual. */
export const BYTECODE_FILE = `chunks/bare-host-${process.version}-${process.platform}-${process.arch}.bytecode`;

/**
 * Runs the program as the whole process. A studio waits for its host's first frame, so a host with no instruments runs
 * from one script whose bytecode the build has saved. Everything else loads the ordinary modules.
 */
export async function launch(args: readonly string[]): Promise<void> {
  const serve = args[0] === "ui-preview" ? loadBareHost().bareHostFor(args.slice(1)) : undefined;
  if (!serve) return (await import("../program.ts")).main(args);
  postponeOptimisingYoga();
  return serve();
}

/**
 * V8 would optimise Yoga's WebAssembly during the first frame, which takes a core and 4 MB from it and pays only in a
 * long run. No saved bytecode is used once a flag has changed, so this comes after all loading.
 */
function postponeOptimisingYoga(): void {
  const { setFlagsFromString }: typeof import("node:v8") = require("node:v8");
  setFlagsFromString("--wasm-tiering-budget=500000000");
}

function loadBareHost(): typeof BareHost {
  const { existsSync, readFileSync }: typeof import("node:fs") = require("node:fs");
  const { Script }: typeof import("node:vm") = require("node:vm");
  const source = new URL("bare-host.js", import.meta.url);
  const bytecode = new URL(BYTECODE_FILE, import.meta.url);
  const cachedData = existsSync(bytecode) ? readFileSync(bytecode) : undefined;
  const script = new Script(readFileSync(source, "latin1"), { filename: source.href, cachedData });
  return script.runInThisContext()(require, source.href, (name: string) => import(name));
}
