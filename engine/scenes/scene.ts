import type { SceneManifest } from "../app/manifest.ts";
import type { Game } from "../game.ts";
import type { KeyEvent } from "../input/devices.ts";
import type { HotKey } from "../input/hot-key.ts";
import type { Widget } from "../ui/widget.ts";
import { SceneView } from "../view/scene-view.ts";
import type { GameWindow } from "../window.ts";
import type { SceneEvents, SceneHandlers } from "./scene-handlers.ts";
import { SceneModel } from "./scene-model.ts";

export type SceneStatus = SceneManifest["status"];

const TRANSITION_MS = 250;

/** Fading in, fading out, or waiting under a scene that is fading in. The last two end frozen. */
type Transition = "arriving" | "leaving" | "covered";

export class Scene {
  readonly game: Game;
  readonly name: string;
  readonly fullscreen: boolean;
  status: SceneStatus = "frozen";
  zOrder: number;
  /** Its UI, while its window is open. */
  view: SceneView | undefined;
  /** What its template reads, with everything that actions and the script have set since. */
  readonly model: SceneModel;
  handlers: SceneHandlers = {};
  readonly hotKeys: (HotKey & { readonly run: () => unknown })[] = [];
  private transition: { readonly kind: Transition; readonly startMs: number } | undefined;
  private steppedAt = 0;

  constructor(
    readonly window: GameWindow,
    readonly manifest: SceneManifest,
  ) {
    this.game = window.game;
    this.name = manifest.name;
    this.fullscreen = manifest.fullscreen;
    this.zOrder = manifest.zOrder;
    this.model = new SceneModel(manifest.model, () => this.view?.markStale());
  }

  get root(): Widget | undefined {
    return this.view?.root;
  }

  get inTransition(): boolean {
    return this.transition !== undefined;
  }

  get isGoing(): boolean {
    return this.inTransition && this.transition?.kind !== "arriving";
  }

  get takesInput(): boolean {
    return this.status === "active" && !this.inTransition;
  }

  /** How solidly it is drawn, from 0 to 1. */
  get presence(): number {
    if (!this.transition || this.transition.kind === "covered") return 1;
    const progress = Math.min(1, (this.game.clock.now - this.transition.startMs) / TRANSITION_MS);
    return this.transition.kind === "arriving" ? progress : 1 - progress;
  }

  mount(): void {
    const { ui } = this.manifest;
    if (ui) this.view = new SceneView(this, ui);
    this.view?.refresh();
  }

  unmount(): void {
    this.transition = undefined;
    this.setStatus("frozen");
    this.view?.dispose();
    this.view = undefined;
  }

  setStatus(status: SceneStatus): void {
    if (this.status === "frozen") this.steppedAt = this.game.clock.now;
    if (status !== this.status) {
      this.game.events.emit?.({ type: "scene", window: this.window.name, scene: this.name, status });
    }
    if (status !== this.status && this.root?.written) {
      // Whatever was written to a root's flags, a change of status sets them anew.
      this.root.write(({ traits }) => {
        delete traits.visible;
        delete traits.enabled;
      });
    }
    this.status = status;
    this.root?.touch();
    this.window.changed();
  }

  beginTransition(kind: Transition): void {
    this.transition = { kind, startMs: this.game.clock.now };
    this.setStatus("active");
  }

  endTransition(): void {
    const status = this.isGoing ? "frozen" : this.status;
    this.transition = undefined;
    this.setStatus(status);
  }

  /** The logic step of a frame. */
  step(): void {
    const { now } = this.game.clock;
    if (this.transition && now - this.transition.startMs >= TRANSITION_MS) this.endTransition();
    if (this.transition) this.window.repaint();
    if (this.status === "frozen") return;
    this.view?.step();
    const { frequency } = this.manifest;
    const elapsedMs = now - this.steppedAt;
    if (elapsedMs * frequency < 1000 && frequency > 0) return;
    this.steppedAt = now;
    if (this.handlers.onFrame) this.tell("onFrame", { elapsedMs });
  }

  /** A key that the UI did not consume: the scene's hot keys come first, then its own handler. */
  receiveKey({ key, down, modifiers }: KeyEvent): void {
    const matches = (hotKey: HotKey) =>
      hotKey.code === key.code && (hotKey.modifiers ? modifiers & hotKey.modifiers : modifiers) === hotKey.modifiers;
    const hotKey = down ? this.hotKeys.find(matches) : undefined;
    if (hotKey) this.game.log.guard(`a hot key of scene ${this.name}`, hotKey.run);
    else
      this.tell(down ? "onKeyDown" : "onKeyUp", { key: key.name, code: key.code, scancode: key.scancode, modifiers });
  }

  tell<Name extends keyof SceneEvents>(name: Name, event: SceneEvents[Name]): void {
    const handler: SceneHandlers[Name] = this.handlers[name];
    if (handler) this.game.log.guard(`${name} of scene ${this.name}`, () => handler(event));
  }
}
