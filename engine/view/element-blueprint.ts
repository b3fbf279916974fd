import type { Element } from "../../layout/index.ts";
import { addOutline } from "../../render/box-ops.ts";
import type { Area, DrawOp, Ink } from "../../render/draw-op.ts";
import type { Rect } from "../surface/geometry.ts";
import type { ActionValue, Blueprint, Item } from "../ui/blueprint.ts";
import type { Traits } from "../ui/traits.ts";
import type { Fields } from "../wire/write-answers.ts";
import { layouterOf } from "./layouter.ts";
import type { SceneView } from "./scene-view.ts";
import { attributeOf, statedTraits } from "./stated-traits.ts";

const opacityOf = ({ style, parent }: Element): number => style.opacity * (parent ? opacityOf(parent) : 1);
const isWords = ({ tag }: Element) => tag === "";

/** Reads a widget's blueprint off its laid-out element. */
export class ElementBlueprint implements Blueprint {
  private stated: Partial<Traits> | undefined;

  constructor(
    private readonly view: SceneView,
    public element: Element,
  ) {}

  /** The element has changed, or has been replaced by one with the same key. */
  follow(element: Element): void {
    this.element = element;
    this.stated = undefined;
  }

  get traits(): Partial<Traits> {
    this.stated ??= statedTraits(this.element);
    return this.stated;
  }

  get box(): Area {
    return this.element;
  }

  get padding(): Rect {
    const { padding, border } = this.element.style;
    return {
      left: padding.left + border.left,
      top: padding.top + border.top,
      right: padding.right + border.right,
      bottom: padding.bottom + border.bottom,
    };
  }

  get fontSize(): number {
    return this.element.style.inherited.fontSize;
  }

  get ink(): Ink {
    const { rgb, alpha } = this.element.style.inherited.color;
    return { rgb: Math.max(0, rgb), alpha };
  }

  get opacity(): number {
    return opacityOf(this.element);
  }

  get items(): readonly Item[] {
    return this.view.extender.itemsOf(this.element);
  }

  get showsWords(): boolean {
    return this.element.kind === "text" || this.element.built.some(isWords);
  }

  layouter(clientWidth: number): Fields | undefined {
    return layouterOf(this.element, clientWidth);
  }

  attribute(name: string): string | undefined {
    return attributeOf(this.element, name);
  }

  handles(event: string): boolean {
    return this.element.handles(event);
  }

  run(event: string, value: ActionValue): void {
    if (this.handles(event)) this.view.fire(this.element, event, value);
  }

  paint(): readonly DrawOp[] {
    const { element, opacity } = this;
    const ops = this.view.draw(element, opacity);
    for (const child of element.children) {
      if (isWords(child)) for (const op of this.view.draw(child, opacity)) ops.push(op);
    }
    if (element.style.outlineWidth > 0) addOutline(ops, element, opacity);
    return ops;
  }
}
