import type { Rect, Sides } from "../../layout/shapes.ts";
import type { DrawOp, Ink } from "../../render/draw-op.ts";
import type { Blueprint, Item } from "./blueprint.ts";
import type { Traits } from "./traits.ts";
import type { Widget } from "./widget.ts";

/** The blueprint of a built-in child, such as a list's scroll bar. It takes its looks from the widget that made it. */
export class PartBlueprint implements Blueprint {
  readonly element = undefined;
  readonly value = undefined;
  readonly items: readonly Item[] = [];
  readonly showsWords = false;
  readonly #owner: Widget;
  readonly #place: () => Rect;
  readonly #rim: number;

  constructor(
    owner: Widget,
    readonly traits: Partial<Traits>,
    place: () => Rect,
    rim = 0,
  ) {
    this.#owner = owner;
    this.#place = place;
    this.#rim = rim;
  }

  get box(): Rect {
    return this.#place();
  }

  get content(): Rect {
    return this.box;
  }

  get padding(): Sides {
    const rim = this.#rim * this.#owner.outerScale;
    return { left: rim, top: rim, right: rim, bottom: rim };
  }

  get fontSize(): number {
    return this.#owner.blueprint.fontSize;
  }

  get ink(): Ink {
    return this.#owner.blueprint.ink;
  }

  get opacity(): number {
    return this.#owner.blueprint.opacity;
  }

  layouter(): undefined {}

  attribute(): undefined {}

  handles(): boolean {
    return false;
  }

  run(): void {}

  paint(): readonly DrawOp[] {
    return [];
  }
}
