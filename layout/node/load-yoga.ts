import { loadYoga } from "yoga-layout/load";
import type { LinePlacer } from "../box/line.ts";
import { LineMemo } from "../box/line-memo.ts";
import { YogaLines } from "../box/yoga-lines.ts";

let shared: Promise<LinePlacer> | undefined;

/**
 * One Yoga serves every engine and host of a process, because loading it costs more than all the rest of a start. Each
 * line is placed in one call from its own inputs alone, so none of them can see what another has placed.
 */
export function loadLinePlacer(): Promise<LinePlacer> {
  shared ??= load();
  return shared;
}

async function load(): Promise<LinePlacer> {
  // Yoga would pass its embedded WASM through `fetch`, and loading Node's HTTP client takes longer than all the rest.
  const descriptor = Object.getOwnPropertyDescriptor(globalThis, "fetch");
  Reflect.deleteProperty(globalThis, "fetch");
  const loading = loadYoga();
  if (descriptor) Object.defineProperty(globalThis, "fetch", descriptor);
  return new LineMemo(new YogaLines(await loading));
}
