import { clamp } from "../../layout/index.ts";
import type { Edges, Point, Size } from "../../layout/shapes.ts";
import { roundToEven } from "../../protocol/robot/numbers.ts";
import type { Button } from "../input/operation.ts";
import { flagOf } from "../ui/blueprint.ts";
import type { Brush } from "../ui/brush.ts";
import { geometryOf, place } from "../ui/placement.ts";
import { type Axis, COORDINATE, type HeldEdge, resizeByEdge, resizeLimit } from "../ui/size-drag.ts";
import { ELEMENT_TRAITS, type Traits } from "../ui/traits.ts";
import { Widget } from "../ui/widget.ts";
import { globalRect } from "../ui/widget-geometry.ts";

const WINDOW_TRAITS: Traits = { ...ELEMENT_TRAITS, order: 100 };
const TITLE_HEIGHT = 24;
const LEAST_SIDE = 32;
const LARGEST: Size = { width: 1600, height: 1200 };

interface Drag {
  /** Each move counts from where the pointer was before it. */
  pointer: Point;
  /** If no edge is held, the whole window moves. */
  readonly edges: Readonly<Record<Axis, HeldEdge | undefined>>;
}

/** The edge that a coordinate is within `reach` of. Each has only its own half of the side. */
function edgeNear(at: number, start: number, end: number, reach: number): HeldEdge | undefined {
  if (at < (start + end) / 2) return at < start + reach ? -1 : undefined;
  return at >= end - reach ? 1 : undefined;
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
    const drag = this.#drag;
    if (!drag || this.window.roles.captor !== this) return;
    const { outerScale } = this;
    const moved = { x: (pointer.x - drag.pointer.x) / outerScale, y: (pointer.y - drag.pointer.y) / outerScale };
    const before = geometryOf(this);
    drag.pointer = pointer;
    if (!drag.edges.width && !drag.edges.height) place(this, { x: before.x + moved.x, y: before.y + moved.y });
    for (const axis of ["width", "height"] as const) {
      const edge = drag.edges[axis];
      if (!edge) continue;
      const least = resizeLimit(this, "min", axis) || LEAST_SIDE;
      const most = resizeLimit(this, "max", axis) || LARGEST[axis];
      resizeByEdge(this, axis, edge, clamp(before[axis] + edge * moved[COORDINATE[axis]], least, most));
    }
  }

  override paint(brush: Brush, rect: Edges): void {
    const title = { ...rect, bottom: rect.top + TITLE_HEIGHT * this.innerScale };
    brush.within(title, () => brush.text(this.traits.caption, title, this.blueprint.ink, 0.5));
  }

  #dragFrom(pointer: Point): Drag | undefined {
    const { left, top, right, bottom } = globalRect(this);
    const { edge, corner, scales } = this.services.dialect.windowFrame;
    const edgesWithin = (units: number) => {
      const reach = scales ? roundToEven(units * this.outerScale) : units;
      return { width: edgeNear(pointer.x, left, right, reach), height: edgeNear(pointer.y, top, bottom, reach) };
    };
    const onFrame = flagOf(this.blueprint.attribute("resizable")) && Object.values(edgesWithin(edge)).some(Boolean);
    if (onFrame) return { pointer, edges: edgesWithin(corner) };
    return pointer.y < top + TITLE_HEIGHT ? { pointer, edges: { width: undefined, height: undefined } } : undefined;
  }
}
