import { type Element, isContainer, LimitExceeded, MAX_ELEMENTS } from "../../layout/index.ts";
import { Refusal } from "../../protocol/refusal.ts";
import { readHotKey } from "../input/hot-key.ts";
import type { WidgetRegistry } from "../ui/registry.ts";
import type { Widget, WidgetHost } from "../ui/widget.ts";
import { type BlueprintSource, ElementBlueprint } from "./element-blueprint.ts";
import { byIdentity } from "./identities.ts";
import { Root } from "./root.ts";
import { isWords } from "./stated-traits.ts";

const OVER_LIMIT = `the scenes together are over the limit of ${MAX_ELEMENTS} elements, of which a control counts as 4`;

/** A widget, and what its element was like when the two were last matched. */
interface Entry {
  readonly widget: Widget;
  readonly blueprint: ElementBlueprint;
  built: readonly Element[];
  style: Element["style"];
  attributes: Element["attributes"];
  id: string;
  hotKey: string;
}

/** Keeps a widget for each element's key, visiting only the elements that have changed. */
export class WidgetTree {
  root: Widget | undefined;
  readonly #host: WidgetHost;
  readonly #source: BlueprintSource;
  readonly #registry: WidgetRegistry;
  readonly #entries = new Map<string, Entry>();
  readonly #weights = new Map<Widget, number>();
  /** The widgets that have an `onLaidOut` or an `onDrawn`, so that a layout or a frame need not visit the others. */
  readonly listeners = new Set<Widget>();
  /** Names are given only once all removals are done, since a name may move from one widget to another. */
  readonly #unnamed: Widget[] = [];
  readonly #rebuilt: Entry[] = [];
  /** The elements that have changed since the last sync, children first, and the weight of the new ones among them. */
  #noted = { elements: [] as Element[], weight: 0 };
  /** The widgets that their parents have let go of. Each is removed, unless another parent takes it in the same sync. */
  readonly #dropped: Widget[] = [];

  constructor(host: WidgetHost, source: BlueprintSource, registry: WidgetRegistry) {
    this.#host = host;
    this.#source = source;
    this.#registry = registry;
  }

  /** Takes note of an element that the layout has changed. Past the limit it throws, which leaves the scene empty. */
  note(element: Element): void {
    this.#noted.elements.push(element);
    if (!element.parent || element.tag === "" || this.#entries.has(element.key)) return;
    this.#noted.weight += this.#weightOf(element);
    if (this.#registry.population + this.#noted.weight <= MAX_ELEMENTS) return;
    this.#noted = { elements: [], weight: 0 };
    throw new LimitExceeded(OVER_LIMIT);
  }

  /** Follows a new layout of the screen. */
  sync(screen: Element): void {
    const changed = this.#noted.elements;
    this.#noted = { elements: [], weight: 0 };
    const rootElement = rootOf(screen);
    if (this.root?.blueprint.element?.key !== rootElement.key) this.clear();
    for (const element of changed) this.#update(element.tag === "" ? element.parent : element);
    if (this.root && this.root.blueprint.element !== rootElement) this.#update(rootElement);
    this.root ??= this.#create(rootElement, Root);
    this.#finish();
  }

  /** Gives each widget the element that is the same one in an edited template. The next sync removes the others. */
  carryOver(screen: Element): void {
    const before = this.root?.blueprint.element;
    if (!before) return;
    this.#noted.weight = 0;
    const [old, edited] = [byIdentity(before), byIdentity(rootOf(screen))];
    const moves = Array.from(old, ([identity, { key }]) => ({
      entry: this.#entries.get(key),
      element: edited.get(identity),
    }));
    for (const { key } of old.values()) this.#entries.delete(key);
    for (const { entry, element } of moves) {
      if (!entry || !element) continue;
      this.#entries.set(element.key, entry);
      entry.blueprint.follow(element);
    }
    for (const { widget } of this.#entries.values()) widget.changed("shape");
  }

  /** Makes the widget of an element that the screen has yet to build. The element with its key then takes over. */
  addAhead(parent: Widget, element: Element): Widget {
    if (this.#registry.population + this.#weightOf(element) > MAX_ELEMENTS) throw new Refusal(OVER_LIMIT);
    const widget = parent.attach(this.#create(element, this.#classOf(element)));
    this.#finish();
    return widget;
  }

  clear(): void {
    if (this.root) this.#remove(this.root);
    this.root = undefined;
  }

  /** The memory that a widget takes, in plain boxes. A control has parts, and `Create` shares nothing with a template. */
  #weightOf(element: Element): number {
    const isControl = element.kind === "scroll" || this.#source.behaviourOf(element).naturalSize !== undefined;
    return (isControl ? 4 : element.built.some(isWords) ? 2 : 1) + (element.template ? 0 : 2);
  }

  #classOf(element: Element): typeof Widget {
    return this.#source.behaviourOf(element).widget;
  }

  #update(element: Element | undefined): void {
    const entry = element && this.#entries.get(element.key);
    if (!entry) return;
    const { widget, blueprint } = entry;
    const { style, attributes } = element;
    // New words alter no order or clipping, and new children mark the change of shape themselves.
    const keepsShape = element === blueprint.element && style === entry.style && attributes === entry.attributes;
    entry.style = style;
    entry.attributes = attributes;
    blueprint.follow(element);
    widget.changed(keepsShape ? "state" : "shape");
    this.#rebuilt.push(entry);
    if (entry.id !== element.id) this.#rename(entry);
    if (entry.built !== element.built) this.#matchChildren(entry);
    if ((widget.home ?? widget.parent) && widget.constructor !== this.#classOf(element)) {
      const parent = element.parent && this.#entries.get(element.parent.key);
      if (parent && parent.blueprint.element === element.parent) this.#matchChildren(parent);
    }
  }

  #rename(entry: Entry): void {
    entry.id = entry.blueprint.element.id;
    // A part, such as a list's scroll bar, is named after its owner.
    for (const widget of [entry.widget, ...entry.widget.children.filter((child) => !child.blueprint.element)]) {
      this.#registry.release(widget);
      widget.changed();
      this.#unnamed.push(widget);
    }
  }

  #matchChildren(entry: Entry): void {
    const { widget, blueprint } = entry;
    const { built, kind } = blueprint.element;
    entry.built = built;
    const elements = isContainer(kind) ? built.filter(({ tag }) => tag !== "") : [];
    const holder = widget.contentHolder;
    const before = [holder.children, holder.fromTemplate];
    const children: Widget[] = [];
    // This recurses as deep as the tree, and `map` would put two more frames on the stack for each level.
    for (const element of elements) {
      const child = this.#entries.get(element.key)?.widget;
      const WidgetClass = this.#classOf(element);
      children.push(child?.constructor === WidgetClass ? child : this.#create(element, WidgetClass));
    }
    holder.setChildren(children);
    for (const earlier of before) for (const child of earlier) if (isHomeless(child)) this.#dropped.push(child);
  }

  #create(element: Element, WidgetClass: typeof Widget): Widget {
    const blueprint = new ElementBlueprint(this.#source, element);
    const widget = new WidgetClass(this.#host, blueprint);
    const { built, style, attributes, id } = element;
    const entry = { widget, blueprint, built, style, attributes, id, hotKey: "" };
    this.#entries.set(element.key, entry);
    const weight = this.#weightOf(element);
    this.#weights.set(widget, weight);
    this.#registry.population += weight;
    for (const each of widget.subtree()) {
      this.#unnamed.push(each);
      if (each.onLaidOut || each.onDrawn) this.listeners.add(each);
    }
    this.#rebuilt.push(entry);
    widget.changed();
    if (element.built.length > 0) this.#matchChildren(entry);
    return widget;
  }

  #remove(widget: Widget): void {
    // This comes first, because an open combo box takes its pop-up back.
    widget.onRemoved?.();
    for (const child of [...widget.children, ...widget.fromTemplate]) {
      if ((child.home ?? child.parent) === widget && !child.isRemoved) this.#remove(child);
    }
    const key = widget.blueprint.element?.key;
    if (key !== undefined && this.#entries.get(key)?.widget === widget) this.#entries.delete(key);
    this.#registry.population -= this.#weights.get(widget) ?? 0;
    this.#weights.delete(widget);
    widget.isRemoved = true;
    widget.changed();
    widget.window.forget(widget);
    this.#registry.release(widget);
    this.listeners.delete(widget);
  }

  #finish(): void {
    for (const widget of this.#dropped.splice(0)) if (isHomeless(widget) && !widget.isRemoved) this.#remove(widget);
    const rebuilt = this.#rebuilt.splice(0).filter(({ widget }) => !widget.isRemoved);
    // Actions come first, because a menu's line takes its name from one.
    for (const { widget } of rebuilt) if (!widget.isElement) widget.onBuilt?.();
    for (const widget of this.#unnamed.splice(0))
      if (!widget.isRemoved && widget.isElement) this.#registry.register(widget);
    for (const entry of rebuilt) {
      if (!entry.widget.isElement) continue;
      entry.widget.onBuilt?.();
      followHotKey(entry);
    }
  }
}

const isHomeless = ({ blueprint, home }: Widget) => blueprint.element !== undefined && !home;

/** A template with one root element makes that the scene's root. Any other number share the screen's. */
function rootOf(screen: Element): Element {
  const [only, second] = screen.built;
  return only && !second ? only : screen;
}

function followHotKey(entry: Entry): void {
  const { widget, blueprint } = entry;
  const text = blueprint.attribute("hotkey") ?? "";
  if (text === entry.hotKey) return;
  entry.hotKey = text;
  const hotKey = readHotKey(text);
  if (hotKey) widget.window.hotKeys.set(widget, [hotKey]);
  else widget.window.hotKeys.delete(widget);
  if (text && !hotKey) widget.reportMistake(`unknown hotkey "${text}"; expected one key, such as Ctrl+S`);
}
