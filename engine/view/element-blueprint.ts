import { contentBox, type Element, isInFlow } from "../../layout/index.ts";
import type { Rect, Sides } from "../../layout/shapes.ts";
import type { Fields } from "../../protocol/robot/write-answers.ts";
import { addOutline } from "../../render/box-ops.ts";
import type { DrawOp, Ink } from "../../render/draw-op.ts";
import type { ActionValue, Blueprint, Item } from "../ui/blueprint.ts";
import type { Traits } from "../ui/traits.ts";
import { layouterOf } from "./layouter.ts";
import { statedPadding } from "./properties.ts";
import { attributeOf, isWords, statedTraits, valueAttributeOf } from "./stated-traits.ts";
import type { TagBehaviour } from "./tag.ts";

/** What a disabled widget shows on its background is this faint. */
const DISABLED_OPACITY = 0.4;

const opacityOf = ({ style, parent }: Element): number => style.opacity * (parent ? opacityOf(parent) : 1);

/** Whether an element's only content is words that do not fit in it as they were laid out. */
function hasCrampedWords(element: Element): boolean {
  const [words, other] = element.children.filter(isInFlow);
  if (!words || other || !isWords(words)) return false;
  return words.w > contentBox(element).w + 1 || (words.measured?.wrapped === true && words.h > element.h);
}

function itemsAmong(children: readonly Element[]): Item[] {
  return children
    .filter(({ tag, attributes }) => tag === "option" && !attributes.hidden)
    .map((option, index) => ({
      text: option.text,
      value: valueAttributeOf(option) ?? index,
      hint: option.attributes.text("title"),
      selected: option.attributes.flag("selected"),
    }));
}

/** What a blueprint needs of the view that shows its element. */
export interface BlueprintSource {
  behaviourOf(element: Element): TagBehaviour;
  draw(element: Element, opacity: number): DrawOp[];
  /** Runs the action for an event of the blueprint's element, which is first brought up to date. */
  fire(blueprint: { readonly element: Element }, event: string, value: ActionValue): void;
}

/** Reads a widget's blueprint off its laid-out element. */
export class ElementBlueprint implements Blueprint {
  readonly #view: BlueprintSource;
  #stated: Partial<Traits> | undefined;
  #painted: { readonly placings: number; readonly opacity: number; readonly ops: readonly DrawOp[] } | undefined;
  #options: { readonly elements: readonly Element[]; readonly items: readonly Item[] } | undefined;

  constructor(
    view: BlueprintSource,
    public element: Element,
  ) {
    this.#view = view;
  }

  /** Takes up an element that has changed, or that has replaced the one with the same key. */
  follow(element: Element): void {
    this.element = element;
    this.#stated = undefined;
    this.#painted = undefined;
  }

  get traits(): Partial<Traits> {
    this.#stated ??= statedTraits(this.element);
    return this.#stated;
  }

  get box(): Rect {
    return this.element;
  }

  get content(): Rect {
    return contentBox(this.element);
  }

  get padding(): Sides {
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
    const elements = this.element.dropped;
    if (this.#options?.elements !== elements) this.#options = { elements, items: itemsAmong(elements) };
    return this.#options.items;
  }

  get showsWords(): boolean {
    const { element } = this;
    if (element.kind === "text") return true;
    return (
      element.built.some(isWords) && !(this.#view.behaviourOf(element).squeezesCaption && hasCrampedWords(element))
    );
  }

  layouter(clientWidth: number): Fields | undefined {
    return this.#view.behaviourOf(this.element).layouter ?? layouterOf(this.element, clientWidth);
  }

  attribute(name: string): string | undefined {
    return attributeOf(this.element, name);
  }

  handles(event: string): boolean {
    return this.element.handles(event);
  }

  run(event: string, value: ActionValue): void {
    if (this.handles(event)) this.#view.fire(this, event, value);
  }

  paint(box?: Rect): readonly DrawOp[] {
    const { placings, kind } = this.element;
    // How a picture is fitted depends on its file, which may have changed.
    if (box || kind === "image") return this.#draw(box);
    const { opacity } = this;
    if (this.#painted?.placings !== placings || this.#painted.opacity !== opacity)
      this.#painted = { placings, opacity, ops: this.#draw(undefined) };
    return this.#painted.ops;
  }

  #draw(box: Rect | undefined): readonly DrawOp[] {
    const element: Element = box ? Object.assign(Object.create(this.element), box) : this.element;
    const opacity = opacityOf(element);
    const ops = this.#view.draw(element, opacity);
    for (const child of !box && this.showsWords ? element.children : []) {
      if (isWords(child)) for (const op of this.#view.draw(child, this.opacity)) ops.push(op);
    }
    if (element.style.outlineWidth > 0) addOutline(ops, element, opacity);
    return ops;
  }
}
