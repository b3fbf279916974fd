import {
  type AttributeValues,
  type Conditions,
  describeProblem,
  type Element,
  type Extension,
  isContainer,
  Screen,
  type StyleRule,
} from "../../layout/index.ts";
import type { Size } from "../../layout/shapes.ts";
import { Refusal } from "../../protocol/refusal.ts";
import { wholePicture } from "../../render/box-ops.ts";
import { DrawList } from "../../render/draw-list.ts";
import type { Services } from "../base/services.ts";
import { SceneActions } from "../ui/actions.ts";
import { withTextDropped } from "../ui/brush.ts";
import type { WidgetRegistry } from "../ui/registry.ts";
import type { Written } from "../ui/traits.ts";
import type { Updates } from "../ui/updates.ts";
import type { Widget, WidgetHost, WidgetScene } from "../ui/widget.ts";
import type { WindowUi } from "../ui/window-ui.ts";
import { AnchorBases } from "./anchor-bases.ts";
import { Arranger, FILLING } from "./arranger.ts";
import type { BlueprintSource } from "./element-blueprint.ts";
import { extensionOf } from "./extension.ts";
import { PseudoClasses } from "./pseudo-classes.ts";
import type { SceneModel } from "./scene-model.ts";
import type { Templates } from "./templates.ts";
import { toValue } from "./values.ts";
import { WidgetTree } from "./widget-tree.ts";

/** A size worked out from one layout takes another to apply, and each level of such sizes one more. */
const MAX_PASSES = 8;

const EVERY_STATE = ~0;

/** What all the views of a game share. */
export interface ViewServices {
  readonly services: Services;
  readonly templates: Templates;
  readonly registry: WidgetRegistry;
  readonly updates: Updates;
}

/** What a view needs of its scene. */
interface ViewedScene extends WidgetScene {
  readonly model: SceneModel;
  /** The time that its animations have reached. */
  readonly timeMs: number;
}

/** A scene's template, kept laid out, and its widgets. */
export class SceneView implements WidgetHost {
  readonly services: Services;
  readonly actions = new SceneActions<Widget>();
  hasChangedAsAWhole = true;
  layoutCount = 0;
  readonly #shared: ViewServices;
  readonly #screen: Screen;
  readonly #tree: WidgetTree;
  #arranger = new Arranger();
  #anchorBases = new AnchorBases();
  #pseudoClasses = new PseudoClasses();
  /** What the layout has been told is written over each element, by the element's key. */
  readonly #written = new Map<string, Written>();
  readonly #changedWidgets = new Set<Widget>();
  #templatesRevision = 0;
  #definitionsVersion: number | undefined;

  constructor(
    shared: ViewServices,
    readonly window: WindowUi<Widget>,
    readonly scene: ViewedScene,
    readonly className: string,
  ) {
    const { services, templates, registry, updates } = shared;
    this.services = services;
    this.#shared = shared;
    this.#tree = new WidgetTree(this, this.#blueprintSource(), registry);
    this.#screen = new Screen({
      library: templates.library,
      className,
      lines: services.adapters.lines,
      rootFills: true,
      keepsHidden: true,
      shrinksByGrowth: true,
      caches: services.caches,
      hooks: {
        extend: (element) => this.#extend(element),
        changed: (element) => this.#tree.note(element),
        call: (caller, name, args, acting) => templates.call(caller, name, args, acting),
        set(_className, name, value, isRoot) {
          if (isRoot) scene.model.setFromAction(name, value);
          return isRoot;
        },
      },
    });
    updates.add(this);
  }

  /** The root as the last update left it. To read the widgets, use `Scene.root`, which updates them first. */
  get root(): Widget | undefined {
    return this.#tree.root;
  }

  /** The limit that its template has passed, while the scene is empty for that. */
  get limitPassed(): string | undefined {
    return this.#screen.failure && describeProblem(this.#screen.failure);
  }

  get conditions(): Conditions {
    const { width, height } = this.window.surface.canvas;
    return {
      viewport: { width, height, scale: 1 },
      font: this.services.adapters.font,
      time: this.scene.timeMs / 1000,
      states: this.#pseudoClasses.shown,
      props: this.scene.model.fields,
    };
  }

  nextAddress(): number {
    return this.#shared.registry.nextAddress();
  }

  reviewNames(widgets: readonly Widget[]): void {
    this.#shared.registry.review(widgets);
  }

  /** Notes a change to one widget, or to what they all depend on. The next update works out what it comes to. */
  changed(widget?: Widget): void {
    if (widget) this.#changedWidgets.add(widget);
    else this.hasChangedAsAWhole = true;
    this.window.version++;
    this.#shared.updates.changed(this);
  }

  /** Only `Updates` calls this. */
  update(forPicture: boolean): void {
    const { library, revision } = this.#shared.templates;
    const { caches } = this.services;
    if (revision !== this.#templatesRevision) this.#screen.invalidate();
    this.#templatesRevision = revision;
    this.hasChangedAsAWhole = false;
    const isEdited = library.definitionsVersion !== (this.#definitionsVersion ?? library.definitionsVersion);
    this.#definitionsVersion = library.definitionsVersion;
    if (isEdited) this.#carryOver();
    let pass = 0;
    for (; pass < MAX_PASSES; pass++) {
      const rewritten = this.#reviewChangedWidgets();
      let rearranged = rewritten || pass > 0 ? this.#arranger.arrange() : [];
      if (pass > 0 && !rewritten && rearranged.length === 0) rearranged = this.#anchorBases.measure();
      for (const element of rearranged) this.#screen.invalidate(element);
      const restyled = this.#pseudoClasses.show(forPicture || !caches ? EVERY_STATE : library.statesBeyondPaint);
      const isSettled = pass > 0 && !rewritten && !restyled && rearranged.length === 0;
      if (isSettled || !this.#screen.isOutdated(this.conditions)) break;
      this.#layOut();
    }
    if (pass > 0) this.#arranger.startAnchoring();
  }

  /** The scene's logic step: animations move on, and `on-mount` and `on-unmount` actions run. */
  step(): void {
    this.#screen.runMounts();
    if (this.#screen.isOutdated(this.conditions)) this.changed();
  }

  markDrawn(): void {
    for (const widget of this.#tree.listeners) if (widget.onDrawn && widget.isVisible) widget.onDrawn();
  }

  /** Adds an element that the template does not have. Its widget exists at once, although its box waits for a layout. */
  createChild(parent: Widget, tag: string, attributes: AttributeValues): Widget {
    const holder = parent.blueprint.element;
    const holdsElements = holder?.parent && isContainer(holder.kind);
    if (!holdsElements) throw new Refusal(`${parent.name} cannot hold other elements`);
    const created = parent.written?.created ?? [];
    const part = { key: `${parent.address}/created${created.length}`, tag, attributes };
    const child = this.#tree.addAhead(parent, this.#screen.detached(part, holder, this.conditions));
    created.push(part);
    parent.write({ created });
    return child;
  }

  rulesFor(element: Element): StyleRule[] {
    this.#shared.updates.flush({ forPicture: true });
    const { viewport, states } = this.conditions;
    return this.#screen.rulesFor(element, viewport, states);
  }

  dispose(): void {
    this.#tree.clear();
    this.#shared.updates.remove(this);
  }

  #blueprintSource(): BlueprintSource {
    const { app, font } = this.services.adapters;
    const drawList = new DrawList({
      naturalSize: (source) => app.pictureSize(source),
      picture: (source, area, ink) => (source ? wholePicture(source, area, ink) : undefined),
    });
    return {
      behaviourOf: this.#shared.templates.vocabulary.behaviourOf,
      draw: (element, opacity) => drawList.drawAlone(element, opacity, font).map(withTextDropped),
      fire: (blueprint, name, value) => {
        // A handler sees the names as they were last built, so it must not miss what the one before it has set.
        if (this.hasChangedAsAWhole) this.#shared.updates.flush();
        this.#screen.fire(blueprint.element, name, toValue({ name, value }));
        this.changed();
      },
    };
  }

  #extend(element: Element): Extension | undefined {
    const { vocabulary, library } = this.#shared.templates;
    const written = this.#written.size > 0 ? this.#written.get(element.key) : undefined;
    const [box, base] = [this.#arranger.attributesFor(element), this.#anchorBases.attributesFor(element)];
    const overlay = { written, arranged: base ? { ...box, ...base } : box };
    const extension = extensionOf(element, vocabulary.behaviourOf(element), overlay, library.properties);
    // The layout does not look at children that have left the tree, so it would not report a change to them.
    if (extension?.dropsChildren) this.#tree.note(element);
    return extension;
  }

  /** An edit moves elements to other keys, so all that was kept by key is worked out again from the widgets. */
  #carryOver(): void {
    this.#written.clear();
    this.#arranger = new Arranger();
    this.#anchorBases = new AnchorBases();
    this.#pseudoClasses = new PseudoClasses();
    this.#screen.update(this.conditions);
    this.#tree.carryOver(this.#screen.root);
    this.#screen.invalidate();
  }

  /** Passes on to the layout what has happened to widgets. Returns whether any has been written to. */
  #reviewChangedWidgets(): boolean {
    const widgets = [...this.#changedWidgets];
    this.#changedWidgets.clear();
    const remaining = this.services.caches
      ? widgets.filter(({ isRemoved }) => !isRemoved)
      : (this.root?.subtree() ?? []);
    let rewritten = false;
    // Removed widgets come first, because a new one may have taken the same key.
    for (const widget of [...widgets.filter(({ isRemoved }) => isRemoved), ...remaining]) {
      const { element } = widget.blueprint;
      if (!element) continue;
      this.#pseudoClasses.review(widget, element);
      this.#arranger.review(widget, element);
      this.#anchorBases.review(widget, element);
      const written = widget.isRemoved ? undefined : widget.written;
      if (written === this.#written.get(element.key)) continue;
      if (written) this.#written.set(element.key, written);
      else this.#written.delete(element.key);
      this.#screen.invalidate(written && element);
      rewritten = true;
    }
    return rewritten;
  }

  #layOut(): void {
    const { conditions } = this;
    this.layoutCount++;
    this.#screen.update(conditions);
    this.#tree.sync(this.#screen.root);
    for (const widget of this.#tree.listeners) widget.onLaidOut?.();
    if (this.root) fillCanvas(this.root, conditions.viewport);
  }
}

/** The layout fills in only the sizes that a root leaves open, but a scene's root always has the canvas's. */
function fillCanvas(root: Widget, { width, height }: Size): void {
  const { box, element } = root.blueprint;
  const fills =
    box.x === 0 && box.y === 0 && box.w === width && box.h === height && element?.style.width.mode !== "fixed";
  if (!fills && root.written?.style.width === undefined) root.write({ style: FILLING });
}
