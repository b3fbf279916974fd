import type { Widget } from "./widget.ts";

type Stamp = readonly unknown[];
type Visit = (widget: Widget, depth: number, stamp: unknown[]) => void;

/**
 * Gives each widget a stamp: values that are cheap to get, and that stand for all that can be told of the widget. Traits
 * are among them, since they are a new object after any change to a widget's state or its element.
 */
export class WidgetStamper {
  /** For each parent, the values of it and its ancestors that its children depend on. The array is kept while they hold. */
  readonly #surroundings = new WeakMap<Widget, Stamp>();

  /** Visits a scene's widgets, parents first. */
  walk(widget: Widget, visit: Visit, depth = 0, surroundings?: Stamp): void {
    const { name, traits, children, hiddenState, blueprint } = widget;
    const { element, box } = blueprint;
    // A built-in part's traits are a new object each time, so only their values can be compared.
    const look = element ? traits : JSON.stringify(traits);
    const stamp: unknown[] = [
      surroundings,
      name,
      look,
      box.x,
      box.y,
      box.w,
      box.h,
      element?.placings,
      element?.style,
      element?.attributes,
    ];
    for (const key in hiddenState) stamp.push(hiddenState[key]);
    visit(widget, depth, stamp);
    if (children.length === 0) return;
    const now = [surroundings, name, look, box.x, box.y, box.w, box.h, widget.scrollY];
    const before = this.#surroundings.get(widget);
    const handedDown = before?.every((value, index) => value === now[index]) ? before : now;
    this.#surroundings.set(widget, handedDown);
    for (const child of children) this.walk(child, visit, depth + 1, handedDown);
  }
}
