import { describeProblem, NORMAL_LINE_HEIGHT } from "../../layout/index.ts";
import type { Edges, Point } from "../../layout/shapes.ts";
import type { DrawOp } from "../../render/draw-op.ts";
import type { LostClickReason } from "../base/events.ts";
import type { Services } from "../base/services.ts";
import { tracked } from "../base/tracked.ts";
import type { KeyEvent } from "../input/devices.ts";
import { type Button, buttonNumber } from "../input/operation.ts";
import type { SceneActions } from "./actions.ts";
import type { ActionValue, Blueprint } from "./blueprint.ts";
import type { Brush } from "./brush.ts";
import { ChildFacts } from "./child-facts.ts";
import { ELEMENT_TRAITS, type Traits, type Written } from "./traits.ts";
import { TreeMember } from "./tree-member.ts";
import type { WindowUi } from "./window-ui.ts";

/** What a widget knows of its scene. */
export interface WidgetScene {
  readonly name: string;
  readonly fullscreen: boolean;
  readonly isActive: boolean;
  readonly takesInput: boolean;
  readonly zOrder: number;
}

/** All that a widget is handed. The widgets of one scene share it. */
export interface WidgetHost {
  readonly services: Services;
  readonly window: WindowUi<Widget>;
  readonly scene: WidgetScene;
  /** How many times the scene has been laid out. */
  readonly layoutCount: number;
  readonly actions: SceneActions<Widget>;
  nextAddress(): number;
  /** Renames those of the widgets whose `derivedName` is no longer what it was. */
  reviewNames(widgets: readonly Widget[]): void;
  changed(widget: Widget): void;
}

/**
 * A `TUIElement`, and the base of every other class. It lasts as long as its element's key does. A subclass keeps
 * whatever shows in its traits, its style or its picture in a record made by `track`.
 */
export class Widget extends TreeMember<Widget> {
  readonly engineClass: string = "TUIElement";
  protected readonly defaults: Readonly<Traits> = ELEMENT_TRAITS;
  readonly isElement: boolean = true;
  /** The name that the registry has given the widget. */
  name = "";
  isRemoved = false;
  /** Stands in for the memory address that some signals carry. */
  readonly address: number;
  #written: Written | undefined;
  #lastStated: Map<string, unknown> | undefined;
  #traits: Traits | undefined;
  #childFacts: ChildFacts<Widget> | undefined;

  constructor(
    readonly host: WidgetHost,
    readonly blueprint: Blueprint,
  ) {
    super();
    this.address = host.nextAddress();
  }

  get services(): Services {
    return this.host.services;
  }

  get window(): WindowUi<Widget> {
    return this.host.window;
  }

  get scene(): WidgetScene {
    return this.host.scene;
  }

  /** The widget that the tags inside its own are put in. */
  get contentHolder(): Widget {
    return this;
  }

  /** The name that it asks for when its template gives it none. */
  get derivedName(): string {
    return "";
  }

  /** What has been laid over the template. Each `write` makes it a new object. */
  get written(): Written | undefined {
    return this.#written;
  }

  get className(): string {
    return this.blueprint.attribute("engine-class") || this.engineClass;
  }

  get traits(): Readonly<Traits> {
    // A part's traits follow its owner, whose changes it is not told of, so they are worked out each time.
    if (this.#traits && this.blueprint.element && this.host.services.caches) return this.#traits;
    this.#traits = {
      ...this.defaults,
      order: this.defaults.order || this.rank + 1,
      ...this.blueprint.traits,
      ...this.ownTraits(),
      ...this.#written?.traits,
    };
    return this.#traits;
  }

  /** The children from bottom to top. */
  get stacked(): readonly Widget[] {
    return this.#knownChildFacts().stacked;
  }

  /** Whether this widget or a descendant escapes the clipping of its ancestors. */
  get holdsUnclipped(): boolean {
    if (!this.traits.parentClip || this.children.length === 0) return !this.traits.parentClip;
    return this.#knownChildFacts().holdsUnclipped;
  }

  get isVisible(): boolean {
    return this.traits.visible && (this.parent?.isVisible ?? true);
  }

  get isEnabled(): boolean {
    return this.traits.enabled && (this.parent?.isEnabled ?? true);
  }

  /** Canvas pixels to one unit of its position and size: the product of its ancestors' scales, as last laid out. */
  get outerScale(): number {
    return this.parent?.innerScale ?? 1;
  }

  /** Canvas pixels to one unit of its padding and its children. */
  get innerScale(): number {
    return this.outerScale * (this.blueprint.traits.scale ?? 1);
  }

  /** How far its children are scrolled up, in canvas pixels. */
  get scrollY(): number {
    return 0;
  }

  /** Whether a click on it means something. */
  get isInteractive(): boolean {
    return this.traits.canHaveFocus || this.blueprint.handles("press");
  }

  get isTabStop(): boolean {
    return this.traits.canHaveFocus && this.isVisible && this.isEnabled;
  }

  /** The widget that takes the focus when this one is asked to by name. */
  get focusTaker(): Widget | undefined {
    return this.traits.canHaveFocus ? this : undefined;
  }

  get isFocused(): boolean {
    return this.window.roles.focused === this;
  }

  get isHovered(): boolean {
    return this.window.roles.under === this;
  }

  get isActive(): boolean {
    return this.window.roles.pressed === this;
  }

  get isChecked(): boolean {
    return false;
  }

  /** What no request reports, such as an edit box's text, for an inspector. */
  get hiddenState(): Readonly<Record<string, string | number | boolean>> {
    return {};
  }

  /** The children in which something may lie at a point, given in canvas pixels before any scrolling. */
  childrenNear(point: Point): readonly Widget[] {
    const { services, layoutCount } = this.host;
    return services.caches ? this.#knownChildFacts().near(point, layoutCount) : this.children;
  }

  /** Lays something over the template, on top of what was written before. It sends no signal. */
  write({ traits, style, ...others }: Partial<Written>): void {
    const before = this.#written;
    this.#written = {
      ...before,
      ...others,
      traits: { ...before?.traits, ...traits },
      style: { ...before?.style, ...style },
    };
    this.changed("shape");
  }

  /** Takes back what was written to some traits. */
  unwrite(...names: (keyof Traits)[]): void {
    if (!this.#written) return;
    this.write({});
    for (const name of names) delete this.#written.traits[name];
  }

  /**
   * The one way to say that a widget has changed. Tracked state and the methods above call it, so a subclass never does.
   * A change of `shape` is one that can alter the widget's order, its clipping or its children.
   */
  changed(what: "state" | "shape" = "state"): void {
    this.#traits = undefined;
    for (let holder: Widget | undefined = this; holder && what === "shape"; holder = holder.parent) {
      holder.#childFacts = undefined;
    }
    this.host.changed(this);
  }

  /** Sends a signal, if the widget's signal level is at least `level`. */
  signal(path: string, tag = 0, level: Traits["signals"] = "none"): void {
    const { signals } = this.traits;
    if (level === "none" || level === signals || signals === "all")
      this.services.signals.send(path, tag, { window: this.window.name });
  }

  /** Runs the template's `on-…` action for an event. */
  react(event: "press" | "change" | "submit", value: ActionValue = null): void {
    if (event === "press") {
      this.services.events.emit?.({
        type: "click",
        window: this.window.name,
        element: this.name,
        class: this.className,
      });
    }
    if (this.blueprint.handles(event)) this.window.actAs(this, () => this.blueprint.run(event, value));
  }

  /** Tells observers why a click did nothing. `by` names what was in the way. */
  reportLostClick(reason: LostClickReason, by?: string): void {
    const { name: element, window } = this;
    this.services.events.emit?.({ type: "click-lost", window: window.name, element, reason, ...(by && { by }) });
  }

  /** Reports a mistake in the widget's tag, with its file and line. */
  reportMistake(message: string): void {
    this.services.log.problem("template", this.withPlace(message));
  }

  /** Puts the file and line of the widget's tag before a message. */
  withPlace(message: string): string {
    return describeProblem({ message, at: this.blueprint.element?.template?.at });
  }

  /** Makes a record of the widget's state. Assigning to one of its fields marks the widget as changed. */
  protected track<Fields extends object>(fields: Fields): Fields {
    return tracked(fields, () => this.changed());
  }

  /**
   * Gives what the template states for a piece of the widget's state, but only when that has changed. In between it
   * gives undefined, so that the widget keeps what the user did.
   */
  protected ifRestated<Stated>(name: string, stated: Stated | undefined): Stated | undefined {
    if (stated === this.#lastStated?.get(name)) return undefined;
    this.#lastStated = (this.#lastStated ?? new Map()).set(name, stated);
    return stated;
  }

  /** The traits that follow from the widget's state. */
  protected ownTraits(): Partial<Traits> | undefined {
    return undefined;
  }

  /** The real engine's standard handling of a button, which most classes do besides their own. */
  protected handleButton(button: Button, down: boolean): void {
    if (down && this.traits.canHaveFocus) this.window.focus(this);
    this.signal(`UI\\${this.name}\\${down ? "MouseDown" : "MouseUp"}`, buttonNumber(button));
  }

  onButton(button: Button, down: boolean, _pointer: Point): void {
    this.handleButton(button, down);
    if (button === "left" && !down && this.isActive && this.blueprint.handles("press")) this.react("press");
  }

  onMove(_pointer: Point): void {
    this.signal(`UI\\${this.name}\\MouseMove`, 0, "all");
  }

  onWheel(delta: number): void {
    this.signal(`UI\\${this.name}\\MouseScroll`, delta, "all");
    this.parent?.onWheel(delta);
  }

  onFocus(gained: boolean): void {
    this.signal(`UI\\${this.name}\\Focus`, Number(gained), "all");
  }

  /** Returns true if the widget consumes the hot key. */
  onHotKey(): boolean {
    if (!this.blueprint.handles("press")) return false;
    this.react("press");
    return true;
  }

  /** Called when the widget's element has been built, for the first time or again. */
  onBuilt?(): void;
  /** Called after each layout of the scene. */
  onLaidOut?(): void;
  /** Called when a frame is drawn after a change, if the widget is visible. */
  onDrawn?(): void;
  onRemoved?(): void;
  onHover?(entered: boolean): void;
  /** Called when a descendant is given the focus. */
  onFocusWithin?(widget: Widget): void;
  /** Called for a press while the widget is disabled. */
  onRefusedPress?(button: Button): void;
  /** Called for a key press while the widget has the focus. Returns true if it consumes the key. */
  onKey?(event: KeyEvent): boolean;
  /** Called for a press or a release before anything else, once it has joined `window.keyWatchers`. True consumes it. */
  onKeyAhead?(event: KeyEvent): boolean;
  /** Called when the action that it uses has changed. */
  followAction?(): void;
  /** Called for a typed character while the widget has the focus. Returns false if it has no room for it. */
  onCharacter?(character: string): boolean;
  /** Called in each frame from when the widget joins `window.ticking` until it returns false. */
  onTick?(): boolean;

  /** The draw operations of its style: background, border, words and picture. */
  styleOps(): readonly DrawOp[] {
    return this.blueprint.paint();
  }

  /** Draws what the style does not: a tick, a slider, a caret, or a caption that is not the element's words. */
  paint(brush: Brush, rect: Edges): void {
    const { caption } = this.traits;
    if (!caption || this.blueprint.showsWords) return;
    const isHeading = this.children.length > 0 && !this.isInteractive;
    const line = isHeading ? { ...rect, bottom: rect.top + brush.fontSize * NORMAL_LINE_HEIGHT } : rect;
    brush.within(rect, () => brush.text(caption, line, this.blueprint.ink, 0.5));
  }

  protected forgetTraits(): void {
    this.#traits = undefined;
  }

  #knownChildFacts(): ChildFacts<Widget> {
    if (!this.#childFacts || !this.host.services.caches) this.#childFacts = new ChildFacts(this.children);
    return this.#childFacts;
  }
}
