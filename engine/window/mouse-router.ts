import type { Point } from "../../layout/shapes.ts";
import type { Services } from "../base/services.ts";
import { Modifier } from "../input/keys.ts";
import type { Button } from "../input/operation.ts";
import type { SceneStack } from "../scenes/scene-stack.ts";
import { geometryOf, place } from "../ui/placement.ts";
import type { SizeDrag } from "../ui/size-drag.ts";
import type { Widget } from "../ui/widget.ts";
import type { WindowUi } from "../ui/window-ui.ts";
import { edgeDragAt } from "./edge-drag.ts";
import type { Hints } from "./hints.ts";
import { hitTest } from "./hit-test.ts";
import { explainPress } from "./lost-click.ts";

/** Takes a window's pointer, buttons and wheel to its widgets, and then to its scenes' own code. */
export class MouseRouter {
  readonly #services: Services;
  readonly #ui: WindowUi<Widget>;
  readonly #scenes: SceneStack;
  readonly #hints: Hints;
  /** What the hovered widget was last worked out from. */
  #hoverBasis: { pointer: Point | undefined; version: number } = { pointer: undefined, version: -1 };
  #wasOverWidget = false;
  /** The element that Ctrl and the right button are dragging, which is a debugging aid of the real engine. */
  #dragged: { widget: Widget; from: Point } | undefined;

  /** While an element is resized by its edge, no element or scene gets a button or a move. */
  #edgeDrag: SizeDrag | undefined;

  constructor(services: Services, ui: WindowUi<Widget>, scenes: SceneStack, hints: Hints) {
    this.#services = services;
    this.#ui = ui;
    this.#scenes = scenes;
    this.#hints = hints;
  }

  /** Hover follows elements that move under a still pointer, so this runs every frame. It is idle if nothing moved. */
  updateHover(): void {
    const { version } = this.#scenes;
    const { roles, devices } = this.#ui;
    const { pointer } = devices;
    if (pointer === this.#hoverBasis.pointer && version === this.#hoverBasis.version && this.#services.caches) return;
    this.#hoverBasis = { pointer, version };
    const { captor } = roles;
    if (captor && !(captor.isVisible && captor.isEnabled && this.#scenes.reaches(captor.scene))) this.dropCapture();
    this.#setUnder(roles.captor ?? (pointer && hitTest(this.#scenes, pointer, "pointer")));
  }

  dropCapture(): void {
    const { captor } = this.#ui.roles;
    this.#dragged = this.#edgeDrag = undefined;
    this.#ui.roles.captor = undefined;
    captor?.onFocus(false);
  }

  move(pointer: Point): void {
    this.#drag(pointer);
    this.updateHover();
    const edgeDrag = this.#runningEdgeDrag;
    if (edgeDrag) {
      edgeDrag.moveTo(pointer);
      return;
    }
    const { under } = this.#ui.roles;
    if (under?.traits.enabled) under.onMove(pointer);
    // Scenes hear of moves over the bare background, and of the one move that goes onto a widget.
    const overWidget = under?.parent !== undefined;
    if (!overWidget || !this.#wasOverWidget) {
      for (const scene of this.#scenes.takingInput()) scene.tell("onMouseMove", pointer);
    }
    this.#wasOverWidget = overWidget;
  }

  press(button: Button, down: boolean): void {
    this.updateHover();
    const { roles, devices } = this.#ui;
    const { pointer } = devices;
    const { under, captor, popUp } = roles;
    if (down && popUp && !(under && popUp.owns(under))) popUp.dismiss(under);
    if (this.#takeForEdgeDrag(button, down)) return;
    if (down && button === "left" && pointer && this.#services.events.emit && !captor)
      explainPress(this.#scenes, pointer, under);
    // The scenes that hear of a button are those that took input before a click could change them.
    const listeners = this.#scenes.list.filter((scene) => (down ? scene.takesInput : scene.isActive));
    if (!down) this.#dragged = undefined;
    if (under && pointer && !(down && this.#startDebugAid(under, button, pointer)))
      deliverButton(under, button, down, pointer);
    if (button === "left" && !down) roles.pressed = undefined;
    for (const scene of listeners) scene.tell("onMouseBtn", { button, down, pointer });
  }

  turnWheel(delta: number): void {
    const { pointer } = this.#ui.devices;
    const hit = pointer && hitTest(this.#scenes, pointer, "pointer");
    const taker = hit?.traits.enabled ? hit : undefined;
    taker?.onWheel(delta);
    if (taker?.parent) return;
    for (const scene of this.#scenes.takingInput()) scene.tell("onMouseWheel", { delta, pointer });
  }

  #setUnder(next: Widget | undefined): void {
    const { roles } = this.#ui;
    const previous = roles.under;
    if (next === previous) return;
    roles.under = next;
    previous?.onHover?.(false);
    roles.pressed = undefined;
    next?.onHover?.(true);
    previous?.signal(`UI\\onMouseOut\\${previous.className}\\${previous.name}`);
    next?.signal(`UI\\onMouseOver\\${next.className}\\${next.name}`);
    this.#hints.hover(next);
  }

  get #runningEdgeDrag(): SizeDrag | undefined {
    return this.#edgeDrag?.widget === this.#ui.roles.captor ? this.#edgeDrag : undefined;
  }

  /** Returns true if the button starts or ends a drag of an edge, or comes during one. */
  #takeForEdgeDrag(button: Button, down: boolean): boolean {
    const { roles, devices } = this.#ui;
    const running = this.#runningEdgeDrag;
    if (button !== "left") return running !== undefined;
    if (running) {
      this.#edgeDrag = roles.captor = undefined;
      running.finish();
      return true;
    }
    const { pointer } = devices;
    this.#edgeDrag = down && pointer && roles.under && !roles.captor ? edgeDragAt(roles.under, pointer) : undefined;
    if (this.#edgeDrag) roles.captor = this.#edgeDrag.widget;
    return this.#edgeDrag !== undefined;
  }

  /** Starts one of the engine's debugging aids, if the press asks for it. Returns true if the element is not to get it. */
  #startDebugAid(widget: Widget, button: Button, pointer: Point): boolean {
    if (button === "left" || !widget.parent || !(this.#ui.devices.modifiers & Modifier.ctrl)) return false;
    if (button === "right") this.#dragged = { widget, from: pointer };
    else this.#hints.show(widget, `${widget.className} ${widget.name}`);
    return button === "middle";
  }

  #drag(to: Point): void {
    if (!this.#dragged) return;
    const { widget, from } = this.#dragged;
    const { x, y } = geometryOf(widget);
    place(widget, { x: x + (to.x - from.x) / widget.outerScale, y: y + (to.y - from.y) / widget.outerScale });
    this.#dragged.from = to;
  }
}

/** Gives a button straight to a widget, whatever lies over it. */
export function deliverButton(target: Widget, button: Button, down: boolean, pointer: Point): void {
  const { roles } = target.window;
  if (!target.traits.enabled) {
    if (down) target.onRefusedPress?.(button);
    return;
  }
  if (button === "left" && down) roles.pressed = target;
  target.onButton(button, down, pointer);
  if (button === "left" && !down && roles.pressed === target) roles.pressed = undefined;
}
