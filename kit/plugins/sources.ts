import { resolve } from "node:path";
import type { Plugin } from "./api.ts";
import type { PluginListener, PluginSet } from "./plugin-set.ts";

export interface PluginOptions {
  /** Each is the path of a plug-in's module, or its function. The first is the nearest to the client. */
  readonly plugins?: readonly (string | Plugin)[] | undefined;
}

/** Undefined if there is no plug-in, and then none of their machinery is loaded. */
export type PluginLoader = ((listener: PluginListener) => Promise<PluginSet>) | undefined;

/** A reset loads the same files, though the working directory may have changed since. */
export function pluginLoader({ plugins }: PluginOptions): PluginLoader {
  const sources = [plugins ?? []].flat().map((source) => (typeof source === "string" ? resolve(source) : source));
  if (sources.length === 0) return undefined;
  return async (listener) => (await import("./load.ts")).loadPlugins(sources, listener);
}
