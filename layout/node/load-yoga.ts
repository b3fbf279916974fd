import { loadYoga } from "yoga-layout/load";
import type { LinePlacer } from "../box/line.ts";
import { LineMemo } from "../box/line-memo.ts";
import { YogaLines } from "../box/yoga-lines.ts";

let shared: Promise<LinePlacer> | undefined;

/**
 * One Yoga serves every engine and host of a process, because loading it costs more than all the rest of a start. A line's
 * places follow from its own inputs alone, so they can share the memo too without seeing one another.
 */
export function loadLinePlacer(): Promise<LinePlacer> {
  shared ??= load();
  return shared;
}

async function load(): Promise<LinePlacer> {
  // Yoga passes its embedded WASM through `fetch`, and loading Node's HTTP client would take longer than all the rest.
  const descriptor = Object.getOwnPropertyDescriptor(globalThis, "fetch");
  Object.defineProperty(globalThis, "fetch", { value: fetchEmbedded, configurable: true });
  const loading = loadYoga();
  if (descriptor) Object.defineProperty(globalThis, "fetch", descriptor);
  else Reflect.deleteProperty(globalThis, "fetch");
  return new LineMemo(new YogaLines(await loading));
}

async function fetchEmbedded(dataUrl: string): Promise<{ ok: true; arrayBuffer(): Uint8Array }> {
  return { ok: true, arrayBuffer: () => Buffer.from(dataUrl.slice(dataUrl.indexOf(",") + 1), "base64") };
}
