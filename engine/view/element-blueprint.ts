import { contentBox, type Element, isInFlow } from "../../layout/index.ts";
import type { Fields } from "../../protocol/robot/write-answers.ts";
import { addOutline } from "../../render/box-ops.ts";
import type { Area, DrawOp, Ink } from "../../render/draw-op.ts";
import type { Rect } from "../surface/geometry.ts";
import type { ActionValue, Blueprint, Item } from "../ui/blueprint.ts";
import type { Traits } from "../ui/traits.ts";
import { layouterOf } from "./layouter.ts";
import { statedPadding } from "./properties.ts";
import type { SceneView } from "./scene-view.ts";
import { attributeOf, isWords, statedTraits, valueAttributeOf } from "./stated-traits.ts";

/** What a disabled widget shows on its background is this faint. */
const DISABLED_OPACITY = 0.4;

const opacityOf = ({ style, parent }: Element): number => style.opacity * (parent ? opacityOf(parent) : 1);

/** Whether it is a button too small for its words as they were laid out. It then draws them itself, on one line. */
function crampsItsWords(element: Element): boolean {
  const [words, other] = element.children.filter(isInFlow);
  if (!words || other || !isWords(words) || (element.tag !== "button" && element.tag !== "toggle")) return false;
  return words.w > contentBox(element).w + 1 || (words.measured?.wrapped === true && words.h > element.h);
}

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

  get content(): Area {
    return contentBox(this.element);
  }

  get padding(): Rect {
    const { border } = this.element.style;
    const padding = statedPadding(this.element.style);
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
    return opacityOf(this.element) * (this.element.enabled ? 1 : DISABLED_OPACITY);
  }

  get value(): ActionValue | undefined {
    return valueAttributeOf(this.element);
  }

  get items(): readonly Item[] {
    return this.view.extender.itemsOf(this.element);
  }

  get showsWords(): boolean {
    const { element } = this;
    return element.kind === "text" || (element.built.some(isWords) && !crampsItsWords(element));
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
    const { element } = this;
    const opacity = opacityOf(element);
    const ops = this.view.draw(element, opacity);
    for (const child of this.showsWords ? element.children : []) {
      if (isWords(child)) for (const op of this.view.draw(child, this.opacity)) ops.push(op);
    }
    if (element.style.outlineWidth > 0) addOutline(ops, element, opacity);
    return ops;
  }
}
