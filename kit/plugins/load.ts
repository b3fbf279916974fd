import { realpathSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { within } from "../../client/deadline.ts";
import { readBytes } from "../../platform/disk.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { syntaxMistakeIn } from "../../platform/syntax-check.ts";
import type { Plugin } from "./api.ts";
import { blame } from "./blame.ts";
import { expected } from "./checks.ts";
import { type PluginListener, PluginSet } from "./plugin-set.ts";

const LOAD_TIMEOUT_MS = 10_000;

/** Runs each plug-in's function afresh. A mistake in one is a `SetupError`. */
export async function loadPlugins(sources: readonly (string | Plugin)[], listener: PluginListener): Promise<PluginSet> {
  const set = new PluginSet(listener);
  for (const source of sources) {
    const isFile = typeof source === "string";
    if (!isFile && typeof source !== "function") throw new SetupError("each of the plugins is a path or a function");
    const file = isFile ? existingFile(source) : source.name || "function";
    const load = async () => (isFile ? await importPlugin(file) : source)(set.hooks);
    await within(LOAD_TIMEOUT_MS, load(), `it has not loaded after ${LOAD_TIMEOUT_MS} ms`).catch((cause) => {
      const { line = 0 } = (isFile && cause instanceof SyntaxError && syntaxMistakeIn(file)) || {};
      throw new SetupError(blame({ file, line }, cause), { cause });
    });
  }
  set.seal();
  return set;
}

/** Stack traces name a module by its real path. */
function existingFile(path: string): string {
  readBytes(path);
  return realpathSync(path);
}

async function importPlugin(file: string): Promise<Plugin> {
  const { default: plugin } = await import(pathToFileURL(file).href);
  return typeof plugin === "function" ? plugin : expected("its default export must be a function", plugin);
}
