import type { Point, Size } from "../../layout/shapes.ts";
import { Refusal } from "../../protocol/refusal.ts";
import type { WindowManifest } from "../app/manifest.ts";
import type { Signals } from "../base/signals.ts";

const STATE_SIGNALS = { normal: "RESTORED", maximized: "MAXIMIZED", minimized: "MINIMIZED" };

type WindowedState = keyof typeof STATE_SIGNALS;

/** Where a window's client area is on the screen, and its size. */
interface Bounds {
  readonly position: Point;
  readonly client: Size;
}

/** What a change of state acts on. */
interface MovableWindow {
  readonly manifest: WindowManifest;
  readonly surface: { readonly client: Size };
  position: Point;
  resize(client: Size): void;
}

/** Whether a window is normal, maximized, minimized or in full screen, and the bounds that it goes back to. */
export class WindowState {
  #windowed: WindowedState = "normal";
  /** This is set while the window is in another state than `normal`. */
  #normalBounds: Bounds | undefined;
  /** This is set while the window is in full screen. */
  #windowedBounds: Bounds | undefined;
  readonly #window: MovableWindow;
  readonly #signals: Signals;

  constructor(window: MovableWindow, signals: Signals) {
    this.#window = window;
    this.#signals = signals;
  }

  get name(): WindowedState | "fullscreen" {
    return this.#windowedBounds ? "fullscreen" : this.#windowed;
  }

  get isMinimized(): boolean {
    return this.name === "minimized";
  }

  /** Does what `window.state` asks for with this `STATE`. */
  change(wanted: string): void {
    if (wanted === "fullscreen") this.#enterFullScreen();
    else if (wanted === "windowed") this.#leaveFullScreen();
    else if (Object.hasOwn(STATE_SIGNALS, wanted)) this.#changeWindowed(wanted as WindowedState);
    else throw new Refusal(`unknown STATE: ${wanted} (normal, maximized, minimized, fullscreen, windowed)`);
  }

  toggleFullScreen(): void {
    this.change(this.name === "fullscreen" ? "windowed" : "fullscreen");
  }

  get #bounds(): Bounds {
    return { position: this.#window.position, client: this.#window.surface.client };
  }

  #enterFullScreen(): void {
    if (this.#windowedBounds) return;
    if (!this.#window.manifest.canFullscreen) throw new Refusal("no fullscreen mode to switch to (altMode)");
    const before = this.#bounds;
    this.#fillScreen();
    this.#windowedBounds = before;
  }

  #leaveFullScreen(): void {
    if (this.#windowedBounds) this.#moveTo(this.#windowedBounds);
    this.#windowedBounds = undefined;
  }

  #changeWindowed(next: WindowedState): void {
    if (this.#windowedBounds) throw new Refusal("the window is fullscreen: STATE=windowed first");
    if (next === "maximized" && !this.#window.manifest.resizable) {
      throw new Refusal("only a resizable window can be maximized");
    }
    if (next === this.#windowed) return;
    const normalBounds = this.#normalBounds ?? this.#bounds;
    if (next === "maximized") this.#fillScreen();
    else if (next === "normal") this.#moveTo(normalBounds);
    this.#normalBounds = next === "normal" ? undefined : normalBounds;
    this.#windowed = next;
    this.#signals.send(`ENGINE\\WINDOW\\${STATE_SIGNALS[next]}`);
  }

  #fillScreen(): void {
    this.#moveTo({ position: { x: 0, y: 0 }, client: this.#window.manifest.screen });
  }

  #moveTo({ position, client }: Bounds): void {
    this.#window.resize(client);
    this.#window.position = position;
  }
}
