import { NORMAL_LINE_HEIGHT } from "../../layout/index.ts";
import type { Point } from "../../layout/shapes.ts";
import { Refusal } from "../../protocol/refusal.ts";
import type { DrawOp } from "../../render/draw-op.ts";
import type { Game } from "../game.ts";
import type { KeyEvent } from "../input/devices.ts";
import { type Button, buttonNumber } from "../input/operation.ts";
import type { Scene } from "../scenes/scene.ts";
import type { Rect } from "../surface/geometry.ts";
import type { GameWindow } from "../window.ts";
import type { ActionValue, Blueprint } from "./blueprint.ts";
import type { Brush } from "./brush.ts";
import { ELEMENT_TRAITS, type Traits, type Written } from "./traits.ts";

/** A `TUIElement`, and the base of every other class. It lasts as long as its element's key does. */
export class Widget {
  readonly engineClass: string = "TUIElement";
  protected readonly defaults: Readonly<Traits> = ELEMENT_TRAITS;
  /** Given by the registry. */
  name = "";
  parent: Widget | undefined;
  /** In the order they were attached: those of the template, then the parts. */
  children: readonly Widget[] = [];
  written: Written | undefined;
  isRemoved = false;
  /** Stands in for the memory address that some signals carry. */
  readonly address: number;
  private fromTemplate: readonly Widget[] = [];
  private parts: readonly Widget[] = [];
  private index = 0;
  private merged: Traits | undefined;
  private escapes: boolean | undefined;
  private stack: readonly Widget[] | undefined;

  constructor(
    readonly scene: Scene,
    readonly blueprint: Blueprint,
  ) {
    this.address = scene.game.nextAddress();
  }

  get game(): Game {
    return this.scene.game;
  }

  get window(): GameWindow {
    return this.scene.window;
  }

  get className(): string {
    return this.blueprint.attribute("engine-class") || this.engineClass;
  }

  get traits(): Readonly<Traits> {
    this.merged ??= {
      ...this.defaults,
      order: this.defaults.order || this.index + 1,
      ...this.blueprint.traits,
      ...this.ownTraits(),
      ...this.written?.traits,
    };
    return this.merged;
  }

  /** The children from bottom to top. */
  get stacked(): readonly Widget[] {
    this.stack ??= this.children.toSorted((a, b) => a.traits.order - b.traits.order);
    return this.stack;
  }

  /** Whether it, or anything in it, escapes the clipping of its ancestors. */
  get holdsEscapee(): boolean {
    this.escapes ??= !this.traits.parentClip || this.children.some((child) => child.holdsEscapee);
    return this.escapes;
  }

  get isVisible(): boolean {
    return this.traits.visible && (this.parent?.isVisible ?? true);
  }

  get isEnabled(): boolean {
    return this.traits.enabled && (this.parent?.isEnabled ?? true);
  }

  /** Canvas pixels to one unit of its position and size: the product of its ancestors' scales. */
  get outerScale(): number {
    return this.parent ? this.parent.outerScale * this.parent.traits.scale : 1;
  }

  /** How far its children are scrolled up, in canvas pixels. */
  get scrollY(): number {
    return 0;
  }

  /** Whether a click on it means something. */
  get isInteractive(): boolean {
    return this.traits.canHaveFocus || this.blueprint.handles("press");
  }

  get isActive(): boolean {
    return this.window.mouse.pressed === this;
  }

  get isChecked(): boolean {
    return false;
  }

  isInside(ancestor: Widget): boolean {
    return this === ancestor || (this.parent?.isInside(ancestor) ?? false);
  }

  /** Itself and everything in it, in the order of `ui.tree`. */
  subtree(into: Widget[] = []): Widget[] {
    into.push(this);
    for (const child of this.children) child.subtree(into);
    return into;
  }

  setChildren(fromTemplate = this.fromTemplate, parts = this.parts): void {
    this.fromTemplate = fromTemplate;
    this.parts = parts;
    this.children = parts.length > 0 ? [...fromTemplate, ...parts] : fromTemplate;
    this.stack = undefined;
    this.children.forEach((child, index) => {
      if (child.index !== index) child.merged = undefined;
      child.parent = this;
      child.index = index;
    });
    this.touch();
  }

  /** Takes the part from whichever widget holds it now. */
  attachPart<Child extends Widget>(part: Child): Child {
    part.parent?.detachPart(part);
    this.setChildren(this.fromTemplate, [...this.parts, part]);
    return part;
  }

  detachPart(part: Widget): void {
    this.setChildren(
      this.fromTemplate,
      this.parts.filter((each) => each !== part),
    );
  }

  /** Lays something over the template. A plain store: it sends no signal. */
  write(change: (written: Written) => void): void {
    this.written ??= { traits: {}, style: new Map(), created: [] };
    change(this.written);
    this.touch();
    this.scene.view?.rebuild(this);
  }

  writeTraits(traits: Partial<Traits>): void {
    this.write((written) => Object.assign(written.traits, traits));
  }

  rename(name: string): void {
    const { names } = this.game;
    if (!this.parent) throw new Refusal("a scene's root has its scene's name");
    if ((names.find(name) ?? this) !== this) throw new Refusal(`another element is already named ${name}`);
    names.release(this);
    this.writeTraits({ name });
    names.register(this);
  }

  /** To be called when something that its traits or its picture depend on has changed. */
  touch(): void {
    this.merged = undefined;
    if (this.parent) this.parent.stack = undefined;
    for (let holder: Widget | undefined = this; holder; holder = holder.parent) holder.escapes = undefined;
    this.window.changed();
  }

  /** Sends a signal, if the widget's signal level is at least `level`. */
  signal(path: string, tag = 0, level: Traits["signals"] = "none"): void {
    const { signals } = this.traits;
    if (level === "none" || level === signals || signals === "all") this.game.signals.send(path, tag, this.window.name);
  }

  /** Runs the template's reaction to an event. */
  react(event: "press" | "change" | "submit", value: ActionValue = null): void {
    if (event === "press") {
      this.game.events.emit?.({ type: "click", window: this.window.name, element: this.name, class: this.className });
    }
    this.blueprint.run(event, value);
  }

  /** Traits that follow from the widget's state. */
  protected ownTraits(): Partial<Traits> | undefined {
    return undefined;
  }

  /** The standard handling, which most classes do besides their own. */
  protected handleButton(button: Button, down: boolean): void {
    if (down && this.traits.canHaveFocus) this.window.focus.set(this);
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

  /** True if the hot key is consumed. */
  onHotKey(): boolean {
    if (!this.blueprint.handles("press")) return false;
    this.react("press");
    return true;
  }

  /** Its template has been built, for the first time or again. */
  onBuilt?(): void;
  /** The scene has been laid out anew. Only widgets that have this are visited. */
  onLaidOut?(): void;
  /** The frame is being drawn after a change, and the widget is on show. */
  onDrawn?(): void;
  onRemoved?(): void;
  onHover?(entered: boolean): void;
  /** A press while it is disabled. */
  onRefusedPress?(button: Button): void;
  /** A key press while it has the focus. True if the key is consumed. */
  onKey?(event: KeyEvent): boolean;
  onCharacter?(character: string): void;
  /** Called each frame after `window.startTicking(this)`, until it returns false. */
  onTick?(): boolean;

  /** What its style draws. */
  styleOps(): readonly DrawOp[] {
    return this.blueprint.paint();
  }

  /** Draws what the style does not: a tick, a slider, a caret, or a caption that is not the element's words. */
  paint(brush: Brush, rect: Rect): void {
    const { caption } = this.traits;
    if (!caption || this.blueprint.showsWords) return;
    const heads = this.children.length > 0 && !this.isInteractive;
    const line = heads ? { ...rect, bottom: rect.top + brush.fontSize * NORMAL_LINE_HEIGHT } : rect;
    brush.within(rect, () => brush.text(caption, line, this.blueprint.ink, 0.5));
  }
}
