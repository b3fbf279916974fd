import { require, runSavedScript } from "./saved-script.ts";

/** Runs the program as the whole process. A studio waits for its host's first frame, so a bare host has a smaller script. */
export function launch(args: readonly string[]): Promise<void> {
  const serve = args[0] === "ui-preview" ? runSavedScript("bare-host").exports.bareHostFor(args.slice(1)) : undefined;
  if (!serve) return runSavedScript("program").exports.main(args);
  postponeOptimisingYoga();
  return serve();
}

/**
 * V8 would optimise Yoga's WebAssembly during the first frame, which takes a core and 4 MB from it and pays only in a
 * long run. No saved bytecode is used once a flag has changed, not even Node's own, so this comes after all loading.
 */
function postponeOptimisingYoga(): void {
  const { setFlagsFromString }: typeof import("node:v8") = require("node:v8");
  setFlagsFromString("--wasm-tiering-budget=500000000");
}
