import { clamp } from "../../layout/index.ts";
import type { Point } from "../../layout/shapes.ts";
import type { Game } from "../game.ts";
import { contains, type Space } from "../surface/geometry.ts";
import type { GameWindow } from "../window.ts";
import { pressEngineKey } from "./engine-keys.ts";
import { type Key, keyTag, Modifier, modifierOf } from "./keys.ts";
import { BUTTONS, type Button, buttonNumber, type DeviceEvent } from "./operation.ts";

/** Where the engine keeps a pointer that is off the canvas. */
const OUTSIDE: Point = { x: 16383, y: 16383 };

export interface KeyEvent {
  readonly key: Key;
  readonly down: boolean;
  /** As they are after the event. */
  readonly modifiers: number;
}

/** A window's pointer, buttons and keys, whether the robot or a person moves them. */
export class Devices {
  /** In canvas coordinates; undefined while it is outside. */
  pointer: Point | undefined;
  readonly buttons = new Set<Button>();
  /** By scancode. */
  readonly keys = new Map<number, Key>();
  modifiers = 0;
  /** Key events wait here for the logic step of their frame. */
  private buffered: KeyEvent[] = [];
  /** Those of the current frame, for "went down" and "went up". */
  frameKeys: readonly KeyEvent[] = [];

  constructor(
    private readonly game: Game,
    private readonly window: GameWindow,
  ) {}

  apply(event: DeviceEvent): void {
    switch (event.kind) {
      case "move":
        this.moveTo(this.onCanvas(event, event.space));
        break;
      case "button":
        this.setButton(event.button, event.down);
        break;
      case "wheel":
        this.signal("MOUSE\\SCROLL", event.delta);
        this.window.mouse.turnWheel(event.delta);
        break;
      case "key":
        this.signal(event.down ? "KBD\\KEYDOWN" : "KBD\\KEYUP", keyTag(event.key));
        break;
      case "character":
        if (this.modifiers !== Modifier.ctrl) this.signal("KBD\\UNICHAR", event.codeUnit);
    }
  }

  /** Where the `KBD` key signals end up, whoever sent them. */
  receiveKey(key: Key, down: boolean): void {
    if (down) this.keys.set(key.scancode, key);
    else this.keys.delete(key.scancode);
    this.modifiers = [...this.keys.values()].reduce((bits, held) => bits | modifierOf(held), 0);
    this.buffered.push({ key, down, modifiers: this.modifiers });
  }

  /** Hands the buffered key events to the UI and the scenes. */
  dispatchKeys(): void {
    if (this.buffered.length === 0 && this.frameKeys.length === 0) return;
    this.frameKeys = this.buffered;
    this.buffered = [];
    for (const event of this.frameKeys) {
      if (event.down) pressEngineKey(this.window, event);
      this.window.keyboard.dispatch(event);
    }
  }

  /** Ends the gesture without activating anything, and lets go of everything. */
  reset(): void {
    this.window.mouse.dropCapture();
    this.moveTo(undefined);
    this.window.mouse.updateHover();
    for (const button of BUTTONS) this.setButton(button, false);
    const held = [...this.keys.values()].sort((a, b) => a.scancode - b.scancode);
    for (const key of held) this.apply({ kind: "key", key, down: false });
  }

  private onCanvas({ x, y }: Point, space: Space): Point | undefined {
    const { surface } = this.window;
    const point = space === "client" ? surface.toCanvas({ x, y }) : { x, y };
    if (contains(space === "client" ? surface.displayRect : surface.canvasRect, { x, y })) return point;
    if (this.buttons.size === 0) return undefined;
    return { x: clamp(point.x, 0, surface.canvas.width - 1), y: clamp(point.y, 0, surface.canvas.height - 1) };
  }

  private moveTo(point: Point | undefined): void {
    if (point?.x === this.pointer?.x && point?.y === this.pointer?.y) return;
    this.pointer = point;
    const { x, y } = point ?? OUTSIDE;
    this.signal("MOUSE\\MOVE", x + y * 0x10000);
    this.window.mouse.move(point ?? OUTSIDE);
  }

  private setButton(button: Button, down: boolean): void {
    if (this.buttons.has(button) === down) return;
    if (down) this.buttons.add(button);
    else this.buttons.delete(button);
    this.signal(down ? "MOUSE\\BTNDOWN" : "MOUSE\\BTNUP", buttonNumber(button));
    this.window.mouse.press(button, down);
  }

  private signal(path: string, tag: number): void {
    this.game.signals.send(path, tag, this.window.name);
  }
}
