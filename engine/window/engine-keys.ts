import { messageOf } from "../../protocol/refusal.ts";
import type { Picture } from "../../render/raster.ts";
import type { Services } from "../base/services.ts";
import type { KeyEvent } from "../input/devices.ts";
import { Modifier, meaningOf } from "../input/keys.ts";

/** What the engine's own keys do to a window. */
interface KeyTarget {
  toggleFullScreen(): void;
  picture(): Picture;
}

/** Acts on the keys that the engine itself takes, whoever else gets them. Returns whether this is one. */
export function pressEngineKey({ adapters, log }: Services, window: KeyTarget, { key, modifiers }: KeyEvent): boolean {
  const name = meaningOf(key);
  try {
    if (name === "Enter" && modifiers === Modifier.alt) window.toggleFullScreen();
    else if (name !== "F12" && name !== "PrintScreen") return false;
    else if (adapters.keepScreenshot) {
      log.write(`saved ${adapters.keepScreenshot(adapters.raster.png(window.picture()))}`);
    }
  } catch (error) {
    log.problem("engine", `${key.name}: ${messageOf(error)}`);
  }
  return true;
}
