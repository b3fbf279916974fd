import type { SceneManifest } from "../app/manifest.ts";
import { tracked } from "../base/tracked.ts";
import type { KeyEvent } from "../input/devices.ts";
import type { HotKey } from "../input/hot-key.ts";
import type { Widget } from "../ui/widget.ts";
import type { WindowUi } from "../ui/window-ui.ts";
import { SceneModel } from "../view/scene-model.ts";
import { SceneView, type ViewServices } from "../view/scene-view.ts";
import { LogicSteps } from "./logic-steps.ts";
import type { SceneEvents, SceneHandlers } from "./scene-handlers.ts";

export type SceneStatus = SceneManifest["status"];

const TRANSITION_MS = 250;

/** A scene fades in, fades out, or waits under one that is fading in. The last two end with it frozen. */
type Transition = "arriving" | "leaving" | "covered";

interface SceneState {
  status: SceneStatus;
  zOrder: number;
  transition: Transition | undefined;
  /** How solidly the scene is drawn, from 0 to 1. */
  opacity: number;
}

export class Scene {
  readonly name: string;
  readonly fullscreen: boolean;
  /** What its template reads, with everything that actions and the script have set since. */
  readonly model: SceneModel;
  readonly handlers: SceneHandlers = {};
  readonly hotKeys: (HotKey & { readonly run: () => unknown })[] = [];
  /** What is to happen once its present hide has ended. */
  afterHide: (() => void) | undefined;
  /** A stock scene's own code hears through this that a transition has left the scene frozen. */
  onFrozen: (() => void) | undefined;
  /** Its UI, while its window is open. */
  view: SceneView | undefined;
  /** The time of its latest step. Its animations follow this, so they stand still while it is frozen. */
  timeMs = 0;
  readonly #shared: ViewServices;
  readonly #state: SceneState;
  #transitionStartMs = 0;
  readonly #logicSteps: LogicSteps;

  constructor(
    shared: ViewServices,
    readonly window: WindowUi<Widget>,
    readonly manifest: SceneManifest,
  ) {
    this.#shared = shared;
    this.#logicSteps = new LogicSteps(manifest.frequency);
    this.name = manifest.name;
    this.fullscreen = manifest.fullscreen;
    this.model = new SceneModel(manifest.model, () => this.view?.changed());
    this.#state = tracked<SceneState>(
      { status: "frozen", zOrder: manifest.zOrder, transition: undefined, opacity: 1 },
      () => {
        window.version++;
        this.view?.root?.changed();
      },
    );
  }

  /** The root of its widgets, which are brought up to date first. */
  get root(): Widget | undefined {
    this.#shared.updates.flush();
    return this.view?.root;
  }

  get status(): SceneStatus {
    return this.#state.status;
  }

  get zOrder(): number {
    return this.#state.zOrder;
  }

  set zOrder(zOrder: number) {
    this.#state.zOrder = zOrder;
  }

  get opacity(): number {
    return this.#state.opacity;
  }

  get isActive(): boolean {
    return this.status === "active";
  }

  get inTransition(): boolean {
    return this.#state.transition !== undefined;
  }

  /** Whether it is active, and not in a transition that will leave it frozen. */
  get isStaying(): boolean {
    return this.isActive && (this.#state.transition ?? "arriving") === "arriving";
  }

  get isHiding(): boolean {
    return this.#state.transition === "leaving";
  }

  get takesKeys(): boolean {
    const { keyboard, stock } = this.manifest;
    return keyboard && (!stock?.keysNeedFocusOn || this.window.roles.focused?.name === stock.keysNeedFocusOn);
  }

  get takesInput(): boolean {
    return this.isActive && !this.inTransition;
  }

  /** Puts the scene in its starting state, and builds its UI. */
  mount(): void {
    const { ui, status, zOrder } = this.manifest;
    this.zOrder = zOrder;
    this.timeMs = this.#now;
    this.#setStatus(status);
    if (ui) this.view = new SceneView(this.#shared, this.window, this, ui);
    this.#shared.updates.flush();
  }

  unmount(): void {
    this.afterHide = undefined;
    const { view } = this;
    this.view = undefined;
    this.endTransition("frozen");
    view?.dispose();
  }

  beginTransition(transition: Transition): void {
    this.#transitionStartMs = this.#now;
    Object.assign(this.#state, { transition, opacity: transition === "arriving" ? 0 : 1 });
    this.#setStatus("active");
  }

  endTransition(status: SceneStatus = this.isStaying ? "active" : "frozen"): void {
    Object.assign(this.#state, { transition: undefined, opacity: 1 });
    this.#setStatus(status);
    const { afterHide } = this;
    this.afterHide = undefined;
    afterHide?.();
    if (this.status === "frozen" && this.view) this.onFrozen?.();
  }

  /** The logic step of a frame. */
  step(): void {
    if (this.inTransition) this.#advanceTransition();
    if (this.status === "frozen") return;
    this.timeMs = this.#now;
    this.view?.step();
    const { count, elapsedMs } = this.#logicSteps.take(this.#now);
    for (let step = 0; step < count && this.handlers.onFrame; step++) this.tell("onFrame", { elapsedMs });
  }

  /** Takes a key that the UI did not consume. The scene's hot keys come first, and then its own handler. Returns whether either was there. */
  receiveKey({ key, down, modifiers }: KeyEvent): boolean {
    const isExact = this.#shared.services.dialect.sceneHotKeysAreExact;
    const matches = ({ code, modifiers: needed }: HotKey) =>
      code === key.code && (needed && !isExact ? modifiers & needed : modifiers) === needed;
    const hotKey = down ? this.hotKeys.find(matches) : undefined;
    if (hotKey) this.#shared.services.log.guard(`a hot key of scene ${this.name}`, hotKey.run);
    const event = { key: key.name, code: key.code, scancode: key.scancode, modifiers };
    return hotKey !== undefined || this.tell(down ? "onKeyDown" : "onKeyUp", event);
  }

  /** Calls one of the handlers that the script has given the scene, and returns whether it has that one. */
  tell<Name extends keyof SceneEvents>(name: Name, event: SceneEvents[Name]): boolean {
    const handler: SceneHandlers[Name] = this.handlers[name];
    if (handler) this.#shared.services.log.guard(`${name} of scene ${this.name}`, () => handler(event));
    return handler !== undefined;
  }

  get #now(): number {
    return this.#shared.services.clock.now;
  }

  #advanceTransition(): void {
    const { transition } = this.#state;
    const durationMs = this.manifest.stock?.[transition === "arriving" ? "showMs" : "hideMs"] ?? TRANSITION_MS;
    const progress = (this.#now - this.#transitionStartMs) / durationMs;
    if (progress >= 1) this.endTransition();
    else if (transition !== "covered") this.#state.opacity = transition === "arriving" ? progress : 1 - progress;
  }

  #setStatus(status: SceneStatus): void {
    if (status === this.status) return;
    if (this.status === "frozen") {
      this.timeMs = this.#now;
      this.#logicSteps.restart(this.#now);
    }
    this.#state.status = status;
    // A change of status sets a root's flags anew, whatever was written to them.
    this.view?.root?.unwrite("visible", "enabled");
    this.#shared.services.events.emit?.({ type: "scene", window: this.window.name, scene: this.name, status });
  }
}
