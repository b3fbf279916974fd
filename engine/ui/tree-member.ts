import type { Blueprint } from "./blueprint.ts";

const NO_WIDGETS: readonly never[] = [];

/** A widget's parent, children and place among its siblings. It is generic only so that this file need not import `Widget`. */
export abstract class TreeMember<Widget extends TreeMember<Widget>> {
  #parent: Widget | undefined;
  #children: Widget[] = [];
  #index = 0;
  #home: Widget | undefined;
  #fromTemplate: readonly Widget[] = NO_WIDGETS;
  #rank: number | undefined;
  /** Whether the widget has left its place among the template's children, as a menu does when it opens. */
  #hasMoved = false;

  /** This is false for a tag that is no element of the game, and so has no name and no parent. */
  abstract readonly isElement: boolean;
  abstract readonly blueprint: Blueprint;
  abstract changed(what: "shape"): void;
  /** Called when the widget's place among its siblings has changed, since its default `order` follows that. */
  protected abstract forgetTraits(): void;

  get parent(): Widget | undefined {
    return this.#parent;
  }

  /** The widget that its template puts it in. That is its parent too, unless it is an open menu or no element. */
  get home(): Widget | undefined {
    return this.#home;
  }

  /** The widgets whose `home` it is. */
  get fromTemplate(): readonly Widget[] {
    return this.#fromTemplate;
  }

  /** The widget's place among its siblings, from 0. A sibling that has moved away still counts. */
  get rank(): number {
    return this.#rank ?? this.#index;
  }

  get root(): Widget {
    return this.#parent?.root ?? (this as unknown as Widget);
  }

  /** The children from the template come first. The parts, which a widget makes for itself, follow as they were attached. */
  get children(): readonly Widget[] {
    return this.#children;
  }

  isInside(this: Widget, ancestor: Widget): boolean {
    return this === ancestor || (this.#parent?.isInside(ancestor) ?? false);
  }

  /** This widget and its descendants, in the order of `ui.tree`. */
  subtree(this: Widget, into: Widget[] = []): Widget[] {
    into.push(this);
    for (const child of this.#children) child.subtree(into);
    return into;
  }

  /** Replaces the children that come from the template. The parts stay, and the others are left with no `home`. */
  setChildren(this: Widget, fromTemplate: readonly Widget[]): void {
    for (const child of this.#fromTemplate) if (child.#home === this) child.#home = undefined;
    for (const child of this.#children) if (!child.#isPart && child.#parent === this) child.#parent = undefined;
    const inPlace: Widget[] = [];
    let rank = 0;
    for (const child of fromTemplate) {
      child.#home = this;
      if (!child.isElement) continue;
      if (child.#rank !== rank) child.forgetTraits();
      child.#rank = rank++;
      if (!child.#hasMoved) inPlace.push(child);
    }
    this.#fromTemplate = fromTemplate;
    this.#children = inPlace.concat(this.#children.filter((child) => child.#isPart));
    this.#numberChildren(0);
  }

  /** Adds a child after the others of its kind, taking it from whichever widget holds it now. */
  attach<Child extends Widget>(this: Widget, child: Child): Child {
    child.detach();
    child.#hasMoved ||= child.#rank !== undefined;
    const children = this.#children;
    const at = child.#isPart ? children.length : children.findLastIndex((each) => !each.#isPart) + 1;
    children.splice(at, 0, child);
    this.#numberChildren(at);
    return child;
  }

  detach(): void {
    const parent = this.#parent;
    if (!parent) return;
    this.#parent = undefined;
    parent.#children.splice(this.#index, 1);
    parent.#numberChildren(this.#index);
  }

  /** Whether the widget keeps the place at which it was attached, whatever the template does. */
  get #isPart(): boolean {
    return this.#hasMoved || !this.blueprint.element;
  }

  #numberChildren(this: Widget, from: number): void {
    for (let index = from; index < this.#children.length; index++) {
      const child = this.#children[index] as Widget;
      if (child.#index !== index || child.#isPart) child.forgetTraits();
      child.#parent = this;
      child.#index = index;
    }
    this.changed("shape");
  }
}
