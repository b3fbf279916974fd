import { loadYoga } from "yoga-layout/load";
import type { LinePlacer } from "../box/line.ts";
import { YogaLines } from "../box/yoga-lines.ts";

/** Loads a separate Yoga for one engine or host. Its memory is collected with its owner, so nothing needs freeing. */
export async function loadLinePlacer(): Promise<LinePlacer> {
  // Yoga would pass its embedded WASM through `fetch`, and loading Node's HTTP client takes longer than all the rest.
  const descriptor = Object.getOwnPropertyDescriptor(globalThis, "fetch");
  Reflect.deleteProperty(globalThis, "fetch");
  const loading = loadYoga();
  if (descriptor) Object.defineProperty(globalThis, "fetch", descriptor);
  return new YogaLines(await loading);
}
