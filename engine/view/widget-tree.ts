import type { Element } from "../../layout/index.ts";
import { readHotKey } from "../input/hot-key.ts";
import type { Widget } from "../ui/widget.ts";
import { Root } from "../widgets/passive.ts";
import { ElementBlueprint } from "./element-blueprint.ts";
import type { SceneView } from "./scene-view.ts";
import { widgetClassOf } from "./vocabulary.ts";

/** A widget, and what its element was like when the two were last matched. */
interface Entry {
  readonly widget: Widget;
  readonly blueprint: ElementBlueprint;
  built: readonly Element[] | undefined;
  id: string;
  hotKey: string;
}

/** Keeps a widget for each element's key, visiting only the elements that have changed. */
export class WidgetTree {
  root: Widget | undefined;
  private readonly entries = new Map<string, Entry>();
  /** Named only once all removals are done, since a name may move from one widget to another. */
  private unnamed: Widget[] = [];
  private rebuilt: Entry[] = [];

  constructor(private readonly view: SceneView) {}

  /** `changed` has children before their parents. */
  sync(screen: Element, changed: readonly Element[]): void {
    const [only, second] = screen.built;
    const rootElement = only && !second ? only : screen;
    if (this.root?.blueprint.element?.key !== rootElement.key) this.clear();
    for (const element of changed) this.update(element.tag === "" ? element.parent : element);
    if (this.root && this.root.blueprint.element !== rootElement) this.update(rootElement);
    this.root ??= this.create(rootElement, Root);

    const { names } = this.view.scene.game;
    for (const widget of this.unnamed.splice(0)) if (!widget.isRemoved) names.register(widget);
    for (const entry of this.rebuilt.splice(0)) if (!entry.widget.isRemoved) this.announce(entry);
  }

  clear(): void {
    if (this.root) this.remove(this.root);
    this.root = undefined;
  }

  private update(element: Element | undefined): void {
    const entry = element && this.entries.get(element.key);
    if (!entry) return;
    const { widget, blueprint } = entry;
    blueprint.follow(element);
    widget.touch();
    this.rebuilt.push(entry);
    if (entry.id !== element.id) this.rename(entry);
    if (entry.built !== element.built) this.matchChildren(entry);
    if (widget.parent && widget.constructor !== widgetClassOf(element)) {
      const parent = element.parent && this.entries.get(element.parent.key);
      if (parent?.blueprint.element === element.parent && parent) this.matchChildren(parent);
    }
  }

  private rename(entry: Entry): void {
    entry.id = entry.blueprint.element.id;
    // A part, such as a list's scroll bar, is named after its owner.
    for (const widget of [entry.widget, ...entry.widget.children.filter((child) => !child.blueprint.element)]) {
      widget.game.names.release(widget);
      widget.touch();
      this.unnamed.push(widget);
    }
  }

  private matchChildren(entry: Entry): void {
    const { widget, blueprint } = entry;
    const { built, kind } = blueprint.element;
    entry.built = built;
    const elements = kind === "box" || kind === "scroll" ? built.filter(({ tag }) => tag !== "") : [];
    const kept = new Map<Widget | undefined, Element>();
    for (const element of elements) {
      const child = this.entries.get(element.key)?.widget;
      if (child?.parent === widget && child.constructor === widgetClassOf(element)) kept.set(child, element);
    }
    for (const child of widget.children) if (child.blueprint.element && !kept.has(child)) this.remove(child);
    widget.setChildren(
      elements.map((element) => {
        const child = this.entries.get(element.key)?.widget;
        return child && kept.has(child) ? child : this.create(element, widgetClassOf(element));
      }),
    );
  }

  private create(element: Element, WidgetClass: typeof Widget): Widget {
    const blueprint = new ElementBlueprint(this.view, element);
    const widget = new WidgetClass(this.view.scene, blueprint);
    const entry = { widget, blueprint, built: undefined, id: element.id, hotKey: "" };
    this.entries.set(element.key, entry);
    for (const each of widget.subtree()) {
      this.unnamed.push(each);
      this.view.adopt(each);
    }
    this.rebuilt.push(entry);
    if (element.built.length > 0) this.matchChildren(entry);
    return widget;
  }

  private remove(widget: Widget): void {
    // First, as an open combo box takes its pop-up back.
    widget.onRemoved?.();
    for (const child of widget.children) this.remove(child);
    const key = widget.blueprint.element?.key;
    if (key !== undefined && this.entries.get(key)?.widget === widget) this.entries.delete(key);
    widget.isRemoved = true;
    this.view.forget(widget);
  }

  private announce(entry: Entry): void {
    const { widget, blueprint } = entry;
    widget.onBuilt?.();
    this.view.noticeGrid(widget, blueprint.element);
    const text = blueprint.attribute("hotkey") ?? "";
    if (text === entry.hotKey) return;
    entry.hotKey = text;
    const hotKey = readHotKey(text);
    if (hotKey) widget.window.keyboard.hotKeys.set(widget, [hotKey]);
    else widget.window.keyboard.hotKeys.delete(widget);
    if (text && !hotKey) {
      widget.game.log.problem("template", `${widget.name}: unknown hotkey "${text}"; expected one key, such as Ctrl+S`);
    }
  }
}
