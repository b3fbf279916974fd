import type { Point } from "../../layout/shapes.ts";
import { Refusal } from "../../protocol/refusal.ts";
import type { Updates } from "./updates.ts";
import type { Widget } from "./widget.ts";
import { middleOf } from "./widget-geometry.ts";

const MAX_LOOKED_UP = 1000;

/** Finds the widgets of every scene and window by name. It ignores case, and leaves out names that start with `_`. */
export class WidgetRegistry {
  readonly #widgets = new Map<string, Widget>();
  /** What each widget that derives its name asked for last. */
  readonly #derivedNames = new WeakMap<Widget, string>();
  readonly #updates: Updates;
  #lookedUp = new Map<Widget, Point>();
  /** How many widgets all the scenes have between them. Their trees keep it. */
  population = 0;
  #namesMadeUp = 0;
  #addressesGiven = 0;

  constructor(updates: Updates) {
    this.#updates = updates;
  }

  find(name: string): Widget | undefined {
    this.#updates.flush();
    return this.#widgets.get(name.toLowerCase());
  }

  /** Gives back a widget that was found earlier, unless it has been removed since. */
  findAgain(widget: Widget | undefined): Widget | undefined {
    this.#updates.flush();
    return widget?.isRemoved ? undefined : widget;
  }

  /** A client has asked where a widget is, perhaps to click it. */
  noteLookUp(widget: Widget): void {
    if (!widget.isInteractive) return;
    if (this.#lookedUp.size >= MAX_LOOKED_UP) this.#lookedUp.clear();
    this.#lookedUp.delete(widget);
    this.#lookedUp.set(widget, middleOf(widget));
  }

  /** The controls that were looked up since the last call, the latest last, and where their middles were then. */
  takeLookedUp(): ReadonlyMap<Widget, Point> {
    const lookedUp = this.#lookedUp;
    this.#lookedUp = new Map();
    return lookedUp;
  }

  names(): string[] {
    this.#updates.flush();
    return Array.from(this.#widgets.values(), (widget) => widget.name);
  }

  /**
   * Gives the widget the name it asks for; or `<class>_<n>` if it asks for none, or for one that is taken. A
   * scene's root keeps its scene's name even then, but cannot be looked up by it.
   */
  register(widget: Widget): void {
    let name = widget.traits.name || widget.derivedName;
    if (name && !widget.traits.name) this.#derivedNames.set(widget, name);
    if (this.#isTaken(name)) {
      const message = `another element is already named ${name}`;
      if (widget.traits.name) widget.reportMistake(message);
      else widget.services.log.warn(widget.withPlace(`${message}; give one of them an id`));
      widget.name = name;
      if (!widget.parent) return;
    }
    while (!name || this.#isTaken(name)) name = `${widget.className}_${++this.#namesMadeUp}`;
    widget.name = name;
    if (!name.startsWith("_")) this.#widgets.set(name.toLowerCase(), widget);
  }

  /** Renames the widgets whose `derivedName` has changed. Two of them may swap their names. */
  review(widgets: readonly Widget[]): void {
    const stale = widgets.filter(
      (each) => !each.traits.name && each.derivedName !== (this.#derivedNames.get(each) ?? ""),
    );
    for (const widget of stale) this.release(widget);
    for (const widget of stale) {
      this.register(widget);
      widget.changed();
    }
  }

  release(widget: Widget): void {
    const key = widget.name.toLowerCase();
    if (this.#widgets.get(key) === widget) this.#widgets.delete(key);
  }

  rename(widget: Widget, name: string): void {
    if (!widget.parent) throw new Refusal("a scene's root has its scene's name");
    if ((this.find(name) ?? widget) !== widget) throw new Refusal(`another element is already named ${name}`);
    this.release(widget);
    widget.write({ traits: { name } });
    this.register(widget);
  }

  /** Some signals carry a widget's memory address. These made-up ones look like the real ones, and never vary. */
  nextAddress(): number {
    return (0x1000000 + 0x100 * this.#addressesGiven++) | 0;
  }

  #isTaken(name: string): boolean {
    return this.#widgets.has(name.toLowerCase());
  }
}
