import type { Point, Size } from "../../layout/shapes.ts";
import { heightOf, widthOf } from "../../layout/shapes.ts";
import { Queue } from "../../protocol/queue.ts";
import { Refusal } from "../../protocol/refusal.ts";
import type { Picture } from "../../render/raster.ts";
import type { WindowManifest } from "../app/manifest.ts";
import type { Services } from "../base/services.ts";
import { BUTTONS, type DeviceEvent, type InputMode } from "../input/operation.ts";
import { SceneStack } from "../scenes/scene-stack.ts";
import { MAX_SIDE, Surface } from "../surface/surface.ts";
import { dropUnreachableFocus } from "../ui/focus.ts";
import type { Updates } from "../ui/updates.ts";
import type { Widget } from "../ui/widget.ts";
import { WindowUi } from "../ui/window-ui.ts";
import type { ViewServices } from "../view/scene-view.ts";
import { DeviceDriver } from "./device-driver.ts";
import { EngineKeys } from "./engine-keys.ts";
import { Hints } from "./hints.ts";
import { KeyboardRouter } from "./keyboard-router.ts";
import { MouseRouter } from "./mouse-router.ts";
import { paintWindow } from "./paint-window.ts";
import { VirtualInput } from "./virtual-input.ts";
import { WindowState } from "./window-state.ts";

/** Physical events that may wait for one frame. */
const MAX_PHYSICAL_EVENTS = 100_000;

/** A window of the game: its surface, its input and its scenes. */
export class GameWindow {
  readonly name: string;
  readonly ui: WindowUi<Widget>;
  readonly scenes: SceneStack;
  readonly keyboard: KeyboardRouter;
  readonly state: WindowState;
  isOpen = false;
  /** Where its client area is on the screen. */
  position: Point;
  /** False from a change of size until a frame has been presented at that size. */
  isPresented = true;
  /** The robot's queue. Each opening of the window starts a new one. */
  input: VirtualInput;
  readonly #services: Services;
  readonly #updates: Updates;
  readonly #startMode: InputMode;
  readonly #hints: Hints;
  readonly #mouse: MouseRouter;
  readonly #driver: DeviceDriver;
  readonly #physical = new Queue<DeviceEvent>();
  readonly #engineKeys: EngineKeys;
  #drawnVersion = -1;
  #painted: { version: number; picture: Picture } | undefined;
  #presented: { frameNum: number; picture: Picture } | undefined;

  constructor(
    shared: ViewServices,
    readonly manifest: WindowManifest,
    startMode: InputMode,
  ) {
    const { services, updates } = shared;
    this.#services = services;
    this.#updates = updates;
    this.#startMode = startMode;
    this.name = manifest.name;
    this.position = { x: manifest.x, y: manifest.y };
    const ui = new WindowUi<Widget>(
      this.name,
      new Surface(manifest, { width: manifest.width, height: manifest.height }),
    );
    this.ui = ui;
    this.scenes = new SceneStack(shared, ui, manifest.scenes);
    this.keyboard = new KeyboardRouter(services, ui, this.scenes);
    this.state = new WindowState(this, services.signals);
    this.#engineKeys = new EngineKeys(services, this);
    this.#hints = new Hints(services.clock);
    this.#mouse = new MouseRouter(services, ui, this.scenes, this.#hints);
    this.#driver = new DeviceDriver(services.signals, ui, this.#mouse);
    this.input = new VirtualInput(services, ui, this.#driver, startMode);
  }

  get surface(): Surface {
    return this.ui.surface;
  }

  get hasPhysicalInput(): boolean {
    return this.#physical.length > 0;
  }

  open(): void {
    if (this.isOpen) return;
    this.isOpen = true;
    this.ui.frameNum = 0;
    this.input = new VirtualInput(this.#services, this.ui, this.#driver, this.#startMode);
    this.#services.events.emit?.({ type: "window", window: this.name, open: true });
    this.scenes.open();
  }

  close(): void {
    if (!this.isOpen) return;
    this.releaseInput();
    this.isOpen = false;
    this.scenes.close();
    this.#painted = this.#presented = undefined;
    this.#services.events.emit?.({ type: "window", window: this.name, open: false });
  }

  /** Drops what is queued and lets go of everything, so that the scenes see every release. */
  releaseInput(): void {
    this.#physical.drain();
    this.input.close();
    this.#driver.reset();
    this.#dispatchKeys();
  }

  /** Tells observers what the robot still holds, if the window is still the robot's. */
  reportInputLeftOn(): void {
    const { mode, keys, buttons } = this.input.applied;
    if (mode === "physical" || (mode === this.#startMode && keys.length + buttons.length === 0)) return;
    const held = { keys: keys.map((key) => key.name), buttons: BUTTONS.filter((each) => buttons.includes(each)) };
    this.#services.events.emit?.({ type: "input-left-on", window: this.name, ...held });
  }

  resize(client: Size): void {
    const { width, height } = this.surface.client;
    if (client.width === width && client.height === height) return;
    const surface = new Surface(this.manifest, client);
    if (Math.max(client.width, client.height, widthOf(surface.displayRect), heightOf(surface.displayRect)) > MAX_SIDE) {
      throw new Refusal(`${client.width}x${client.height} is too large: a side of a window is limited to ${MAX_SIDE}`);
    }
    this.scenes.resize(surface);
    this.isPresented = false;
  }

  /** Takes what the operating system would deliver. It is applied in the next frame, unless the mode is then virtual. */
  injectPhysical(event: DeviceEvent): void {
    if (this.#physical.length >= MAX_PHYSICAL_EVENTS) {
      throw new Refusal(`too many physical events queued for the window: the limit is ${MAX_PHYSICAL_EVENTS}`);
    }
    this.#physical.push(event);
  }

  stepInput(): void {
    for (let event = this.#physical.shift(); event; event = this.#physical.shift()) {
      if (this.input.applied.mode === "physical") this.#driver.apply(event);
    }
    this.input.applyNext();
    this.#mouse.updateHover();
    if (!this.#services.dialect.publishesAfterLogic) this.input.publish();
  }

  stepLogic(): void {
    const { ticking } = this.ui;
    this.#dispatchKeys();
    for (const scene of this.scenes.list) scene.step();
    for (const widget of ticking) if (!widget.onTick?.()) ticking.delete(widget);
    this.keyboard.reportLostKeys();
    this.#updates.flush();
    this.#hints.tick();
    dropUnreachableFocus(this.ui);
  }

  /** Pixels are made only when someone asks for them, so this does only what else a client could notice of drawing. */
  stepDraw(): void {
    // A transition lasts only as long as there are pictures to show it in.
    if (this.state.isMinimized) for (const scene of this.scenes.list) while (scene.inTransition) scene.endTransition();
    if (this.#services.dialect.publishesAfterLogic) {
      this.#mouse.updateHover();
      this.input.publish();
    }
    const { version } = this.scenes;
    if (this.#drawnVersion !== version || !this.#services.caches) {
      for (const scene of this.scenes.list) if (scene.isActive) scene.view?.markDrawn();
      this.#drawnVersion = version;
    }
  }

  present(): void {
    this.isPresented = true;
    if (!this.state.isMinimized) this.ui.frameNum++;
  }

  /** What the window would show if it were drawn now. */
  picture(): Picture {
    this.#updates.flush({ forPicture: true });
    const { version } = this.ui;
    if (this.#painted?.version !== version || !this.#services.caches) {
      this.#painted = { version, picture: paintWindow(this.scenes, this.#services) };
    }
    return this.#painted.picture;
  }

  /** The picture as it was when first asked for after the latest frame. A minimized window presents no frames. */
  presentedPicture(): Picture {
    if (this.state.isMinimized) {
      this.#presented = undefined;
      return this.picture();
    }
    const { frameNum } = this.ui;
    if (this.#presented?.frameNum !== frameNum) this.#presented = { frameNum, picture: this.picture() };
    return this.#presented.picture;
  }

  #dispatchKeys(): void {
    for (const event of this.ui.devices.takeKeys()) {
      const isEngines = this.#engineKeys.take(event);
      if (isEngines && this.#services.dialect.keepsEngineKeys) continue;
      this.keyboard.dispatch(event);
      if (isEngines) this.ui.devices.unnoticed.delete(event.key.scancode);
    }
  }
}
