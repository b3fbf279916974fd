import { clamp } from "../../layout/index.ts";
import type { Edges, Point, Size } from "../../layout/shapes.ts";
import type { Button } from "../input/operation.ts";
import { flagOf } from "../ui/blueprint.ts";
import type { Brush } from "../ui/brush.ts";
import { place } from "../ui/placement.ts";
import { ELEMENT_TRAITS, type Traits } from "../ui/traits.ts";
import { Widget } from "../ui/widget.ts";
import { globalRect, positionOf, sizeOf } from "../ui/widget-geometry.ts";

const WINDOW_TRAITS: Traits = { ...ELEMENT_TRAITS, order: 100 };
const TITLE_HEIGHT = 24;
const EDGE = 5;
const LEAST_SIDE = 32;
const LARGEST: Size = { width: 1600, height: 1200 };

/** Which edge of an axis is held: the near one, neither or the far one. */
type Side = -1 | 0 | 1;

interface Drag {
  readonly pointer: Point;
  readonly position: Point;
  readonly size: Size;
  /** If no edge is held, the whole window moves. */
  readonly sides: { readonly x: Side; readonly y: Side };
}

function sideAt(at: number, start: number, end: number): Side {
  if (at < start + EDGE) return -1;
  return at >= end - EDGE ? 1 : 0;
}

/** A `TUIWindow`: a panel inside a scene, with a title to drag it by. */
export class WindowWidget extends Widget {
  override readonly engineClass = "TUIWindow";
  protected override readonly defaults = WINDOW_TRAITS;
  #lastFocused: Widget | undefined;
  #drag: Drag | undefined;

  /** A window passes the focus to the child that had it last, or else to its first tab stop. */
  override get focusTaker(): Widget | undefined {
    const stops = this.subtree().filter((widget) => widget.isTabStop);
    return super.focusTaker ?? stops.find((stop) => stop === this.#lastFocused) ?? stops[0];
  }

  override onFocusWithin(widget: Widget): void {
    this.#lastFocused = widget;
  }

  override onButton(button: Button, down: boolean, pointer: Point): void {
    const { roles } = this.window;
    super.onButton(button, down, pointer);
    if (button !== "left") return;
    if (down) this.#drag = this.#dragFrom(pointer);
    if (down && this.#drag) roles.captor = this;
    else if (roles.captor === this) roles.captor = undefined;
  }

  override onMove(pointer: Point): void {
    super.onMove(pointer);
    if (!this.#drag || this.window.roles.captor !== this) return;
    const { position, size, sides } = this.#drag;
    const dx = (pointer.x - this.#drag.pointer.x) / this.outerScale;
    const dy = (pointer.y - this.#drag.pointer.y) / this.outerScale;
    if (!sides.x && !sides.y) {
      place(this, { x: position.x + dx, y: position.y + dy });
      return;
    }
    const width = sides.x ? clamp(size.width + sides.x * dx, LEAST_SIDE, LARGEST.width) : size.width;
    const height = sides.y ? clamp(size.height + sides.y * dy, LEAST_SIDE, LARGEST.height) : size.height;
    const x = position.x - (sides.x < 0 ? width - size.width : 0);
    const y = position.y - (sides.y < 0 ? height - size.height : 0);
    place(this, { x, y, width, height });
  }

  override paint(brush: Brush, rect: Edges): void {
    const title = { ...rect, bottom: rect.top + TITLE_HEIGHT * this.innerScale };
    brush.within(title, () => brush.text(this.traits.caption, title, this.blueprint.ink, 0.5));
  }

  #dragFrom(pointer: Point): Drag | undefined {
    const { left, top, right, bottom } = globalRect(this);
    const sides = flagOf(this.blueprint.attribute("resizable"))
      ? { x: sideAt(pointer.x, left, right), y: sideAt(pointer.y, top, bottom) }
      : ({ x: 0, y: 0 } as const);
    if (!sides.x && !sides.y && pointer.y >= top + TITLE_HEIGHT) return undefined;
    return { pointer, sides, position: positionOf(this), size: sizeOf(this) };
  }
}
