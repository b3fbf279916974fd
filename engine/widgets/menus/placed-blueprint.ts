import type { Point, Rect, Sides, Size } from "../../../layout/shapes.ts";
import type { DrawOp, Ink } from "../../../render/draw-op.ts";
import { tracked } from "../../base/tracked.ts";
import type { ActionValue, Blueprint, Item } from "../../ui/blueprint.ts";
import { place } from "../../ui/placement.ts";
import type { Traits } from "../../ui/traits.ts";
import type { Widget } from "../../ui/widget.ts";
import { clientBox } from "../../ui/widget-geometry.ts";

/** How one kind of a menu's widgets is made. Lengths are in the parent's units. */
export interface MenuShape {
  /** The widget's size until its menu first opens. */
  readonly size: Size;
  readonly padding: Point;
  /** A `menu` tag in a menu makes two widgets: a line that has its attributes, and a panel that has its style. */
  readonly takes?: "attributes" | "style";
}

const NO_TRAITS: Partial<Traits> = {};

/** The blueprint of a menu's panel, line or heading. Its box is where the menu has placed it, whatever its style says. */
export class PlacedBlueprint implements Blueprint {
  readonly value = undefined;
  readonly items: readonly Item[] = [];
  readonly showsWords = false;
  /** The widget sets this as soon as it exists. */
  widget: Widget | undefined;
  /** Where its menu has put it, in its parent's units. */
  readonly geometry: Point & Size;
  readonly #source: Blueprint;
  readonly #shape: MenuShape;

  constructor(source: Blueprint, shape: MenuShape) {
    this.geometry = tracked({ x: 0, y: 0, ...shape.size }, () => this.widget?.changed("shape"));
    this.#source = source;
    this.#shape = shape;
  }

  get element() {
    return this.#own?.element;
  }

  get traits(): Readonly<Partial<Traits>> {
    return this.#own?.traits ?? NO_TRAITS;
  }

  get box(): Rect {
    const { widget } = this;
    const { x, y, width, height } = widget?.written?.placement?.geometry ?? this.geometry;
    const origin = widget?.parent ? clientBox(widget.parent) : { x: 0, y: 0 };
    const pivot = widget?.written?.traits.pivot ?? { x: 0, y: 0 };
    const scale = this.#scale;
    const [w, h] = [width * scale, height * scale];
    return { x: origin.x + x * scale - w * pivot.x, y: origin.y + y * scale - h * pivot.y, w, h };
  }

  get content(): Rect {
    return this.widget ? clientBox(this.widget) : this.box;
  }

  get padding(): Sides {
    const { padding } = this.#shape;
    const [x, y] = [padding.x * this.#scale, padding.y * this.#scale];
    return { left: x, top: y, right: x, bottom: y };
  }

  /** An open menu is a child of the root, so it has the root's scale and not that of the tags around it. */
  get fontSize(): number {
    return (this.#source.fontSize / (this.#source.element?.style.inherited.zoom ?? 1)) * this.#scale;
  }

  get ink(): Ink {
    return this.#source.ink;
  }

  get opacity(): number {
    return this.#source.opacity;
  }

  layouter(): undefined {}

  attribute(name: string): string | undefined {
    return this.#own?.attribute(name);
  }

  handles(event: string): boolean {
    return this.#own?.handles(event) ?? false;
  }

  run(event: string, value: ActionValue): void {
    this.#own?.run(event, value);
  }

  paint(): readonly DrawOp[] {
    return this.#shape.takes === "attributes" ? [] : this.#source.paint(this.box);
  }

  get #own(): Blueprint | undefined {
    return this.#shape.takes === "style" ? undefined : this.#source;
  }

  get #scale(): number {
    return this.widget?.outerScale ?? 1;
  }
}

/** Puts a menu's panel, line or heading in its place. Unless `cmd` has written its geometry, that needs no layout. */
export function placeInMenu(widget: Widget, wanted: Point & Size): void {
  const written = widget.written?.placement?.geometry;
  if (widget.blueprint instanceof PlacedBlueprint) Object.assign(widget.blueprint.geometry, wanted);
  if (written && (["x", "y", "width", "height"] as const).some((name) => written[name] !== wanted[name]))
    place(widget, wanted);
}
