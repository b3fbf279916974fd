import { messageOf } from "../../protocol/refusal.ts";
import type { Picture } from "../../render/raster.ts";
import type { WindowManifest } from "../app/manifest.ts";
import type { Services } from "../base/services.ts";
import type { KeyEvent } from "../input/devices.ts";
import { Modifier, meaningOf } from "../input/keys.ts";
import type { WindowState } from "./window-state.ts";

/** What the engine's own keys act on. */
interface KeyTarget {
  readonly manifest: WindowManifest;
  readonly state: WindowState;
  picture(): Picture;
}

/** Acts on the keys that the engine itself takes. Further modifiers make no difference to them. */
export class EngineKeys {
  /** The scancodes of the presses that the engine has taken, until their releases. */
  readonly #held = new Set<number>();
  readonly #services: Services;
  readonly #window: KeyTarget;

  constructor(services: Services, window: KeyTarget) {
    this.#services = services;
    this.#window = window;
  }

  /** Returns whether the event is a press that the engine acts on, or the release of one. */
  take(event: KeyEvent): boolean {
    const { key, down } = event;
    const wasHeld = this.#held.delete(key.scancode);
    if (!down) return wasHeld;
    const action = this.#actionOf(event);
    if (!action) return false;
    this.#held.add(key.scancode);
    try {
      action();
    } catch (error) {
      this.#services.log.problem("engine", `${key.name}: ${messageOf(error)}`);
    }
    return true;
  }

  #actionOf({ key, modifiers }: KeyEvent): (() => void) | undefined {
    const name = meaningOf(key);
    const { manifest, state } = this.#window;
    if (name === "F12" || name === "PrintScreen") return () => this.#keepScreenshot();
    if (!(modifiers & Modifier.alt)) return undefined;
    if (name === "Enter" && manifest.altEnter && manifest.canFullscreen) return () => state.toggleFullScreen();
    // Alt+F11 switches vertical sync, and our frame rate does not depend on that.
    return name === "F11" ? () => undefined : undefined;
  }

  #keepScreenshot(): void {
    const { adapters, log } = this.#services;
    if (!adapters.keepScreenshot) return;
    log.write(`saved ${adapters.keepScreenshot(adapters.raster.png(this.#window.picture()))}`);
  }
}
