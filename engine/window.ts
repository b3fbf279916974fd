import type { Point, Size } from "../layout/shapes.ts";
import { Refusal } from "../protocol/refusal.ts";
import type { Picture } from "../render/raster.ts";
import type { WindowManifest } from "./app/manifest.ts";
import type { Game } from "./game.ts";
import { Devices } from "./input/devices.ts";
import { BUTTONS, type DeviceEvent } from "./input/operation.ts";
import { VirtualInput } from "./input/virtual-input.ts";
import { Queue } from "./queue.ts";
import { SceneStack } from "./scenes/scene-stack.ts";
import { heightOf, widthOf } from "./surface/geometry.ts";
import { MAX_SIDE, Surface } from "./surface/surface.ts";
import { Focus } from "./ui/focus.ts";
import { Hints } from "./ui/hints.ts";
import { KeyboardRouter } from "./ui/keyboard-router.ts";
import { MouseRouter } from "./ui/mouse-router.ts";
import { paintWindow } from "./ui/paint-window.ts";
import type { Widget } from "./ui/widget.ts";
import type { ComboBox } from "./widgets/combo-box.ts";

/** Physical events that may wait for one frame. */
const MAX_PHYSICAL_EVENTS = 100_000;

/** The display that a full-screen window fills, there being no real one. */
const DISPLAY = { position: { x: 0, y: 0 }, client: { width: 1920, height: 1080 } };

/** A window of the game: its surface, its input and its scenes. */
export class GameWindow {
  readonly name: string;
  isOpen = false;
  /** Of the client area, on the screen. */
  position: Point;
  surface: Surface;
  /** False from a change of size until a frame has been presented at that size. */
  isPresented = true;
  /** Frames presented since it opened. */
  frameNum = 0;
  /** Grows whenever what lies under a point may have changed. */
  version = 0;
  /** Grows whenever the picture may have changed. */
  pictureVersion = 0;
  input: VirtualInput;
  openCombo: ComboBox | undefined;
  readonly scenes: SceneStack;
  readonly devices: Devices;
  readonly mouse = new MouseRouter(this);
  readonly keyboard = new KeyboardRouter(this);
  readonly focus = new Focus();
  readonly hints = new Hints(this);
  private readonly physical = new Queue<DeviceEvent>();
  private readonly ticking = new Set<Widget>();
  /** Where it goes back to, while it fills the display. */
  private windowed: typeof DISPLAY | undefined;
  private drawnVersion = -1;
  private painted: { version: number; picture: Picture } | undefined;
  private presented: { frameNum: number; picture: Picture } | undefined;

  constructor(
    readonly game: Game,
    readonly manifest: WindowManifest,
  ) {
    this.name = manifest.name;
    this.position = { x: manifest.x, y: manifest.y };
    this.surface = new Surface(manifest, { width: manifest.width, height: manifest.height });
    this.devices = new Devices(game, this);
    this.input = new VirtualInput(game, this, game.startMode);
    this.scenes = new SceneStack(this, manifest.scenes);
  }

  get hasInputWaiting(): boolean {
    return this.input.queued > 0 || this.physical.length > 0;
  }

  open(): void {
    if (this.isOpen) return;
    this.isOpen = true;
    this.frameNum = 0;
    this.input = new VirtualInput(this.game, this, this.game.startMode);
    this.game.events.emit?.({ type: "window", window: this.name, open: true });
    this.scenes.open();
  }

  close(): void {
    if (!this.isOpen) return;
    this.releaseInput();
    this.isOpen = false;
    this.scenes.close();
    this.painted = this.presented = undefined;
    this.game.events.emit?.({ type: "window", window: this.name, open: false });
  }

  /** Drops what is queued and lets go of everything, so that the scenes see every release. */
  releaseInput(): void {
    this.physical.drain();
    this.input.close();
    this.devices.reset();
    this.devices.dispatchKeys();
  }

  /** Tells an observer what the robot still holds, if the window is still the robot's. */
  reportInputLeftOn(): void {
    const { mode, keys, buttons } = this.input.applied;
    if (mode === "physical" || (mode === this.game.startMode && keys.length + buttons.length === 0)) return;
    const held = { keys: keys.map((key) => key.name), buttons: BUTTONS.filter((each) => buttons.includes(each)) };
    this.game.events.emit?.({ type: "input-left-on", window: this.name, ...held });
  }

  resize(client: Size): void {
    const { width, height } = this.surface.client;
    if (client.width === width && client.height === height) return;
    const surface = new Surface(this.manifest, client);
    if (Math.max(client.width, client.height, widthOf(surface.displayRect), heightOf(surface.displayRect)) > MAX_SIDE) {
      throw new Refusal(`${client.width}x${client.height} is too large: a side of a window is limited to ${MAX_SIDE}`);
    }
    this.surface = surface;
    this.isPresented = false;
    for (const scene of this.scenes.list) scene.view?.markStale();
    this.changed();
  }

  toggleFullScreen(): void {
    const { position, client } = this.windowed ?? DISPLAY;
    const before = { position: this.position, client: this.surface.client };
    this.resize(client);
    this.position = position;
    this.windowed = this.windowed ? undefined : before;
  }

  /** What the operating system would deliver. It is applied in the next frame, unless the mode is then virtual. */
  injectPhysical(event: DeviceEvent): void {
    if (this.physical.length >= MAX_PHYSICAL_EVENTS) {
      throw new Refusal(`too many physical events queued for the window: the limit is ${MAX_PHYSICAL_EVENTS}`);
    }
    this.physical.push(event);
  }

  changed(): void {
    this.version++;
    this.pictureVersion++;
  }

  repaint(): void {
    this.pictureVersion++;
  }

  startTicking(widget: Widget): void {
    this.ticking.add(widget);
  }

  /** Drops everything that points at a widget that has been removed. */
  forget(widget: Widget): void {
    this.game.names.release(widget);
    this.game.console.forget(widget);
    this.mouse.forget(widget);
    this.focus.forget(widget);
    this.hints.forget(widget);
    this.keyboard.hotKeys.delete(widget);
    this.ticking.delete(widget);
  }

  stepInput(): void {
    for (let event = this.physical.shift(); event; event = this.physical.shift()) {
      if (this.input.applied.mode === "physical") this.devices.apply(event);
    }
    this.input.applyNext();
    this.mouse.updateHover();
    if (!this.game.dialect.publishesAfterLogic) this.input.publish();
  }

  stepLogic(): void {
    this.devices.dispatchKeys();
    for (const scene of this.scenes.list) scene.step();
    for (const widget of this.ticking) if (!widget.onTick?.()) this.ticking.delete(widget);
    this.hints.tick();
    this.game.refreshUi();
    this.focus.check();
  }

  /** Pixels are made only when someone asks for them, so drawing is only what a client could otherwise notice. */
  stepDraw(): void {
    if (this.game.dialect.publishesAfterLogic) {
      this.mouse.updateHover();
      this.input.publish();
    }
    this.game.refreshUi();
    if (this.drawnVersion !== this.version) {
      for (const scene of this.scenes.list) if (scene.status === "active") scene.view?.markDrawn();
      this.drawnVersion = this.version;
    }
    this.isPresented = true;
    this.frameNum++;
  }

  /** What the window would show if it were drawn now. */
  picture(): Picture {
    // A hover or a press that changes only colours has been left until now.
    for (const scene of this.scenes.list) scene.view?.markStale();
    this.game.refreshUi();
    if (this.painted?.version !== this.pictureVersion) {
      this.painted = { version: this.pictureVersion, picture: paintWindow(this) };
    }
    return this.painted.picture;
  }

  /** The picture as it was when first asked for after the latest frame. */
  presentedPicture(): Picture {
    if (this.presented?.frameNum !== this.frameNum)
      this.presented = { frameNum: this.frameNum, picture: this.picture() };
    return this.presented.picture;
  }
}
