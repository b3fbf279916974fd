import type { Element, StyleRule } from "../layout/index.ts";
import type { Edges, Point, Size } from "../layout/shapes.ts";
import { Refusal } from "../protocol/refusal.ts";
import type { Picture } from "../render/raster.ts";
import type { Game } from "./game/game.ts";
import { keyNamed } from "./input/keys.ts";
import type { PhysicalInput } from "./input/operation.ts";
import { BUTTONS, type Button, type InputMode, typing } from "./input/operation.ts";
import { elementLines } from "./robot/commands/element-lines.ts";
import type { Widget } from "./ui/widget.ts";
import { globalRect } from "./ui/widget-geometry.ts";
import type { WidgetStamper } from "./ui/widget-stamper.ts";
import type { SceneView } from "./view/scene-view.ts";
import { hitTest } from "./window/hit-test.ts";
import type { GameWindow } from "./window/window.ts";

export interface WidgetNode {
  /** The same for as long as the widget lasts, and unique even where names are not. */
  readonly id: number;
  readonly name: string;
  readonly class: string;
  readonly rect: Edges;
  readonly visible: boolean;
  readonly enabled: boolean;
  readonly caption: string;
  /** Its place among its siblings from the bottom up. A root's is its scene's `zOrder`. */
  readonly order: number;
  /** Undefined for a built-in part, such as a list's scroll bar. */
  readonly element: Element | undefined;
  readonly children: readonly WidgetNode[];
  /** The lines that `ui.element` would answer. */
  fields(): string[];
  /** The rules that match its element now, in the order they apply. */
  rules(): StyleRule[];
  /** What no request reports: an edit box's text, masked if it is a password; a tick; the chosen line. */
  state(): Readonly<Record<string, string | number | boolean>>;
}

/** A widget as a trace follows it, which must cost little while the widget stays the same. */
export interface StampedWidget {
  readonly id: number;
  readonly depth: number;
  /** While each of these values stays `===`, so does all that the widget's node tells. */
  readonly stamp: readonly unknown[];
  node(): Omit<WidgetNode, "children">;
}

/** A window as a library user or an inspector sees it. */
export class WindowHandle {
  readonly #game: Game;
  readonly #window: GameWindow;

  constructor(game: Game, window: GameWindow) {
    this.#game = game;
    this.#window = window;
  }

  get name(): string {
    return this.#window.name;
  }

  get isOpen(): boolean {
    return this.#window.isOpen;
  }

  get state(): "normal" | "maximized" | "minimized" | "fullscreen" {
    return this.#window.state.name;
  }

  get surface(): { client: Size; canvas: Size; displayRect: Edges } {
    const { client, canvas, displayRect } = this.#window.surface;
    return { client, canvas, displayRect };
  }

  /** What is held now, whether by the robot or by a person, and how many of the robot's operations are still queued. */
  get input(): { mode: InputMode; pointer: Point | undefined; buttons: Button[]; keys: string[]; queued: number } {
    const { input } = this.#window;
    const { devices } = this.#window.ui;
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
    return this.#window.scenes.version;
  }

  /** What fills `displayRect`. */
  picture(): Picture {
    return this.#window.picture();
  }

  /** The root of each scene that has a UI. */
  widgets(): WidgetNode[] {
    return this.#window.scenes.list.flatMap(({ root, view }) => (root && view ? nodeOf(root, view) : []));
  }

  /** @internal Every widget, parents first. Give the same `stamper` each time. */
  stampedWidgets(stamper: WidgetStamper): StampedWidget[] {
    const list: StampedWidget[] = [];
    for (const { root, view } of this.#window.scenes.list) {
      if (!root || !view) continue;
      stamper.walk(root, (widget, depth, stamp) => {
        // A built-in part follows its owner and is not told of each change, so only its fields can stand for it.
        if (!widget.blueprint.element) stamp.push(elementLines(widget).join("\n"));
        list.push({ id: widget.address, depth, stamp, node: () => describe(widget, view) });
      });
    }
    return list;
  }

  /** The `id` of the widget that `ui.hittest` would find at a canvas point. */
  widgetAt(point: Point): number | undefined {
    return hitTest(this.#window.scenes, point, "anything")?.address;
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

  /** Resizes the window as a person dragging its edge would. */
  resize(client: Size): void {
    this.#window.resize(client);
  }

  open(): void {
    this.#window.open();
  }

  /** Closing the main window ends the game in the next frame. */
  close(): void {
    this.#game.closeWindow(this.name);
  }
}

function nodeOf(widget: Widget, view: SceneView): WidgetNode {
  return { ...describe(widget, view), children: widget.children.map((child) => nodeOf(child, view)) };
}

function describe(widget: Widget, view: SceneView): Omit<WidgetNode, "children"> {
  const { visible, enabled, caption, order } = widget.traits;
  const { element } = widget.blueprint;
  return {
    id: widget.address,
    name: widget.name,
    class: widget.className,
    rect: globalRect(widget),
    visible,
    enabled,
    caption,
    order,
    element,
    fields: () => elementLines(widget),
    rules: () => (element ? view.rulesFor(element) : []),
    state: () => widget.hiddenState,
  };
}
