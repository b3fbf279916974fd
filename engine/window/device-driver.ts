import { clamp } from "../../layout/index.ts";
import type { Point } from "../../layout/shapes.ts";
import { contains } from "../../layout/shapes.ts";
import type { Signals } from "../base/signals.ts";
import { keyTag, Modifier } from "../input/keys.ts";
import { BUTTONS, type Button, buttonNumber, type DeviceEvent } from "../input/operation.ts";
import type { Space } from "../surface/geometry.ts";
import type { Widget } from "../ui/widget.ts";
import type { WindowUi } from "../ui/window-ui.ts";
import type { MouseRouter } from "./mouse-router.ts";

/** Where the real engine keeps a pointer that is off the canvas. */
const OUTSIDE: Point = { x: 16383, y: 16383 };

/** Applies what a mouse or a keyboard does to a window: it sends the signals, and routes the mouse's events. */
export class DeviceDriver {
  readonly #signals: Signals;
  readonly #ui: WindowUi<Widget>;
  readonly #mouse: MouseRouter;

  constructor(signals: Signals, ui: WindowUi<Widget>, mouse: MouseRouter) {
    this.#signals = signals;
    this.#ui = ui;
    this.#mouse = mouse;
  }

  apply(event: DeviceEvent): void {
    switch (event.kind) {
      case "move":
        this.#moveTo(this.#onCanvas(event, event.space));
        break;
      case "button":
        this.#setButton(event.button, event.down);
        break;
      case "wheel":
        this.#signal("MOUSE\\SCROLL", event.delta);
        this.#mouse.turnWheel(event.delta);
        break;
      case "key":
        this.#signal(event.down ? "KBD\\KEYDOWN" : "KBD\\KEYUP", keyTag(event.key));
        break;
      case "character":
        if (this.#ui.devices.modifiers !== Modifier.ctrl) this.#signal("KBD\\UNICHAR", event.codeUnit);
    }
  }

  /** Ends the gesture without activating anything, and lets go of every button and key. */
  reset(): void {
    this.#mouse.dropCapture();
    this.#moveTo(undefined);
    this.#mouse.updateHover();
    for (const button of BUTTONS) this.#setButton(button, false);
    const held = [...this.#ui.devices.keys.values()].sort((a, b) => a.scancode - b.scancode);
    for (const key of held) this.apply({ kind: "key", key, down: false });
  }

  #onCanvas({ x, y }: Point, space: Space): Point | undefined {
    const { surface, devices } = this.#ui;
    const point = space === "client" ? surface.toCanvas({ x, y }) : { x, y };
    if (contains(space === "client" ? surface.displayRect : surface.canvasRect, { x, y })) return point;
    if (devices.buttons.size === 0) return undefined;
    return { x: clamp(point.x, 0, surface.canvas.width - 1), y: clamp(point.y, 0, surface.canvas.height - 1) };
  }

  #moveTo(point: Point | undefined): void {
    const { devices } = this.#ui;
    if (point?.x === devices.pointer?.x && point?.y === devices.pointer?.y) return;
    devices.pointer = point;
    const { x, y } = point ?? OUTSIDE;
    this.#signal("MOUSE\\MOVE", x + y * 0x10000);
    this.#mouse.move(point ?? OUTSIDE);
  }

  #setButton(button: Button, down: boolean): void {
    const { devices } = this.#ui;
    if (devices.buttons.has(button) === down) return;
    devices.receiveButton(button, down);
    this.#signal(down ? "MOUSE\\BTNDOWN" : "MOUSE\\BTNUP", buttonNumber(button));
    this.#mouse.press(button, down);
  }

  #signal(path: string, tag: number): void {
    this.#signals.send(path, tag, { window: this.#ui.name });
  }
}
