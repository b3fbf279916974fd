import type { Element, StyleRule } from "../layout/index.ts";
import type { Point, Size } from "../layout/shapes.ts";
import { Refusal } from "../protocol/refusal.ts";
import type { Picture } from "../render/raster.ts";
import { keyNamed } from "./input/keys.ts";
import { BUTTONS, type Button, type InputMode, typing } from "./input/operation.ts";
import { elementLines } from "./robot/commands/element-lines.ts";
import type { Rect, Space } from "./surface/geometry.ts";
import { hitTest } from "./ui/hit-test.ts";
import type { Widget } from "./ui/widget.ts";
import { globalRect } from "./ui/widget-geometry.ts";
import type { GameWindow } from "./window.ts";

/** What a person's mouse or keyboard does. A key is named as in `KEY`. */
export type PhysicalInput =
  | { readonly kind: "move"; readonly x: number; readonly y: number; readonly space?: Space }
  | { readonly kind: "button"; readonly button: Button; readonly down: boolean }
  | { readonly kind: "wheel"; readonly delta: number }
  | { readonly kind: "key"; readonly key: string; readonly down: boolean }
  | { readonly kind: "text"; readonly text: string };

export interface WidgetNode {
  /** The same for as long as the widget lasts, and unique even where names are not. */
  readonly id: number;
  readonly name: string;
  readonly class: string;
  readonly rect: Rect;
  readonly visible: boolean;
  readonly enabled: boolean;
  readonly caption: string;
  /** Undefined for a built-in part, such as a list's scroll bar. */
  readonly element: Element | undefined;
  readonly children: readonly WidgetNode[];
  /** The lines that `ui.element` would answer. */
  fields(): string[];
  /** The rules that match its element now, in the order they apply. */
  rules(): StyleRule[];
}

/** A window as a library user or an inspector sees it. */
export class WindowHandle {
  readonly #window: GameWindow;

  constructor(window: GameWindow) {
    this.#window = window;
  }

  get name(): string {
    return this.#window.name;
  }

  get isOpen(): boolean {
    return this.#window.isOpen;
  }

  get surface(): { client: Size; canvas: Size; displayRect: Rect } {
    const { client, canvas, displayRect } = this.#window.surface;
    return { client, canvas, displayRect };
  }

  /** What is held now, whether by the robot or by a person, and how many of the robot's operations are still queued. */
  get input(): { mode: InputMode; pointer: Point | undefined; buttons: Button[]; keys: string[]; queued: number } {
    const { input, devices } = this.#window;
    return {
      mode: input.applied.mode,
      pointer: devices.pointer,
      buttons: BUTTONS.filter((button) => devices.buttons.has(button)),
      keys: Array.from(devices.keys.values(), (key) => key.name),
      queued: input.queued,
    };
  }

  /** While this stays the same, so do the picture and the widgets. */
  get version(): number {
    this.#window.game.refreshUi();
    return this.#window.pictureVersion;
  }

  /** What fills `displayRect`. */
  picture(): Picture {
    return this.#window.picture();
  }

  /** The root of each scene that has a UI. */
  widgets(): WidgetNode[] {
    this.#window.game.refreshUi();
    return this.#window.scenes.list.flatMap(({ root }) => (root ? nodeOf(root) : []));
  }

  /** The `id` of the widget that `ui.hittest` would find at a canvas point. */
  widgetAt(point: Point): number | undefined {
    return hitTest(this.#window, point, "anything")?.address;
  }

  /** Takes effect in the next frame. A window in virtual mode ignores it. */
  inject(input: PhysicalInput): void {
    const window = this.#window;
    if (!window.isOpen) throw new Refusal(`window not found: ${window.name}`);
    if (input.kind === "text") for (const event of typing(input.text)) window.injectPhysical(event);
    else if (input.kind === "move") window.injectPhysical({ ...input, space: input.space ?? "canvas" });
    else if (input.kind !== "key") window.injectPhysical(input);
    else {
      const key = keyNamed(input.key);
      if (!key) throw new Refusal(`unknown key: ${input.key}`);
      window.injectPhysical({ ...input, key });
    }
  }

  /** As a person dragging its edge would. */
  resize(client: Size): void {
    this.#window.resize(client);
  }

  open(): void {
    this.#window.open();
  }

  /** Closing the main window ends the game in the next frame. */
  close(): void {
    this.#window.game.closeWindow(this.name);
  }
}

function nodeOf(widget: Widget): WidgetNode {
  const { visible, enabled, caption } = widget.traits;
  const { element } = widget.blueprint;
  return {
    id: widget.address,
    name: widget.name,
    class: widget.className,
    rect: globalRect(widget),
    visible,
    enabled,
    caption,
    element,
    children: widget.children.map(nodeOf),
    fields: () => elementLines(widget),
    rules: () => (element && widget.scene.view?.rulesFor(element)) ?? [],
  };
}
