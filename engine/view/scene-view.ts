import {
  type Conditions,
  describeProblem,
  type Element,
  Screen,
  State,
  type States,
  type StyleRule,
} from "../../layout/index.ts";
import { wholePicture } from "../../render/box-ops.ts";
import { DrawList } from "../../render/draw-list.ts";
import type { DrawOp } from "../../render/draw-op.ts";
import type { Scene } from "../scenes/scene.ts";
import type { ActionValue } from "../ui/blueprint.ts";
import type { Widget } from "../ui/widget.ts";
import { Arranger, FILLING } from "./arranger.ts";
import { Extender } from "./extender.ts";
import { gridItemWidth } from "./properties.ts";
import { toValue } from "./values.ts";
import { WidgetTree } from "./widget-tree.ts";

/** A size worked out from one layout takes another to apply, and each level of such sizes one more. */
const MAX_PASSES = 8;

/** A scene's template, kept laid out, and its widgets. */
export class SceneView {
  private readonly arranger = new Arranger();
  readonly extender = new Extender(
    this.arranger,
    (name) => this.scene.game.templates.library.properties.has(name),
    (element) => this.changed.push(element),
  );
  private readonly tree = new WidgetTree(this);
  private readonly screen: Screen;
  private readonly drawList: DrawList;
  private readonly changed: Element[] = [];
  private readonly layoutListeners = new Set<Widget>();
  private readonly drawListeners = new Set<Widget>();
  /** The pseudo-classes that each key is in, and the copy of that which the screen was last given. */
  private readonly states = new Map<string, number>();
  private shownStates: States | undefined;
  private inMotion = false;
  private mountsDue = false;

  constructor(
    readonly scene: Scene,
    className: string,
  ) {
    const { templates, adapters } = scene.game;
    this.drawList = new DrawList({
      naturalSize: (source) => adapters.app.pictureSize(source),
      picture: (source, area, ink) => (source ? wholePicture(source, area, ink) : undefined),
    });
    this.screen = new Screen({
      library: templates.library,
      className,
      lines: adapters.lines,
      rootFills: true,
      keepsHidden: true,
      hooks: {
        extend: (element, children) => this.extender.extend(element, children),
        changed: (element) => this.changed.push(element),
        call: (_className, name, args, acting) => templates.call(scene, name, args, acting),
        set(_className, name, value, isRoot) {
          if (isRoot) scene.model.setFromAction(name, value);
          return isRoot;
        },
      },
    });
  }

  get root(): Widget | undefined {
    return this.tree.root;
  }

  /** The limit that its template has passed, while the scene is empty for that. */
  get limitPassed(): string | undefined {
    return this.screen.failure && describeProblem(this.screen.failure);
  }

  /** Asks for a refresh before the widgets are next read. */
  markStale(): void {
    if (this.scene.view === this) this.scene.game.staleViews.add(this);
  }

  /** The same, with one element built again, or the whole template. */
  invalidate(element?: Element): void {
    this.screen.invalidate(element);
    this.markStale();
  }

  /** Something has been laid over the widget. */
  rebuild(widget: Widget): void {
    const { element } = widget.blueprint;
    if (!element || widget.isRemoved) return;
    this.extender.overlaid.set(element.key, widget);
    this.invalidate(element);
  }

  /** The widget's hover, press, focus or check may have changed. */
  restyle(widget: Widget): void {
    const { mouse, focus } = this.scene.window;
    const key = widget.blueprint.element?.key;
    const state =
      (mouse.under === widget ? State.hover : 0) |
      (widget.isActive ? State.active : 0) |
      (focus.widget === widget ? State.focus | State["focus-visible"] : 0) |
      (widget.isChecked ? State.checked : 0);
    if (key !== undefined && !widget.isRemoved) this.setState(key, state);
  }

  refresh(): void {
    const { screen, scene } = this;
    for (let pass = 0; pass < MAX_PASSES; pass++) {
      scene.game.staleViews.delete(this);
      const conditions = this.conditions();
      if (!screen.isOutdated(conditions)) return;
      screen.update(conditions);
      this.tree.sync(screen.root, this.changed.splice(0));
      for (const widget of this.layoutListeners) widget.onLaidOut?.();
      this.inMotion = screen.isOutdated({ ...conditions, time: conditions.time + 1 });
      this.mountsDue = true;
      scene.window.changed();
      this.fitRoot();
      this.rearrange();
    }
  }

  /** The scene's logic step. */
  step(): void {
    if (this.inMotion) this.markStale();
    if (!this.mountsDue) return;
    this.mountsDue = false;
    this.screen.runMounts();
    this.markStale();
  }

  markDrawn(): void {
    for (const widget of this.drawListeners) if (widget.isVisible) widget.onDrawn?.();
  }

  fire(element: Element, name: string, value: ActionValue): void {
    this.screen.fire(element, name, toValue({ name, value }));
    this.markStale();
  }

  draw(element: Element, opacity: number): DrawOp[] {
    return this.drawList.drawAlone(element, opacity, this.scene.game.adapters.font);
  }

  adopt(widget: Widget): void {
    if (widget.onLaidOut) this.layoutListeners.add(widget);
    if (widget.onDrawn) this.drawListeners.add(widget);
  }

  noticeGrid(widget: Widget, { style }: Element): void {
    if (gridItemWidth(style) > 0) this.arranger.grids.add(widget);
    else this.arranger.grids.delete(widget);
  }

  forget(widget: Widget): void {
    const key = widget.blueprint.element?.key ?? "";
    for (const set of [this.layoutListeners, this.drawListeners, this.arranger.grids]) set.delete(widget);
    if (this.extender.overlaid.delete(key)) this.invalidate();
    this.setState(key, 0);
    this.scene.window.forget(widget);
  }

  dispose(): void {
    this.tree.clear();
    this.scene.game.staleViews.delete(this);
  }

  rulesFor(element: Element): StyleRule[] {
    const { viewport, states } = this.conditions();
    return this.screen.rulesFor(element, viewport, states);
  }

  conditions(): Conditions {
    const { game, window, model } = this.scene;
    const { width, height } = window.surface.canvas;
    this.shownStates ??= new Map(this.states);
    const viewport = { width, height, scale: 1 };
    return {
      viewport,
      font: game.adapters.font,
      time: game.clock.now / 1000,
      states: this.shownStates,
      props: model.fields,
    };
  }

  private setState(key: string, state: number): void {
    const change = state ^ (this.states.get(key) ?? 0);
    if (change === 0) return;
    if (state === 0) this.states.delete(key);
    else this.states.set(key, state);
    this.shownStates = undefined;
    if (change & this.scene.game.templates.library.statesBeyondPaint) this.markStale();
    else this.scene.window.repaint();
  }

  /** The screen fills in only the sizes that a root leaves open, but a scene's root always has the canvas's. */
  private fitRoot(): void {
    const { root } = this;
    if (!root || root.written?.style.has("width")) return;
    const { x, y, w, h } = root.blueprint.box;
    const { width, height } = this.scene.window.surface.canvas;
    if (x === 0 && y === 0 && w === width && h === height && root.blueprint.element?.style.width.mode !== "fixed")
      return;
    root.write(({ style }) => {
      for (const [name, value] of Object.entries(FILLING)) style.set(name, value);
    });
  }

  private rearrange(): void {
    for (const element of this.arranger.arrange(this.extender.overlaid)) this.invalidate(element);
  }
}
