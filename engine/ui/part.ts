import type { Area, DrawOp, Ink } from "../../render/draw-op.ts";
import type { Rect } from "../surface/geometry.ts";
import type { Blueprint, Item } from "./blueprint.ts";
import type { Traits } from "./traits.ts";
import type { Widget } from "./widget.ts";

/** The blueprint of a built-in child, such as a list's scroll bar. It takes its looks from the widget that made it. */
export class Part implements Blueprint {
  readonly element = undefined;
  readonly value = undefined;
  readonly items: readonly Item[] = [];
  readonly showsWords = false;

  constructor(
    private readonly owner: Widget,
    readonly traits: Partial<Traits>,
    private readonly place: () => Area,
    private readonly rim = 0,
  ) {}

  get box(): Area {
    return this.place();
  }

  get content(): Area {
    return this.box;
  }

  get padding(): Rect {
    const rim = this.rim * this.owner.outerScale;
    return { left: rim, top: rim, right: rim, bottom: rim };
  }

  get fontSize(): number {
    return this.owner.blueprint.fontSize;
  }

  get ink(): Ink {
    return this.owner.blueprint.ink;
  }

  get opacity(): number {
    return this.owner.blueprint.opacity;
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
