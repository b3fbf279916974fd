import type { Point } from "../../layout/shapes.ts";
import { Modifier } from "../input/keys.ts";
import type { Button } from "../input/operation.ts";
import type { GameWindow } from "../window.ts";
import { hitTest } from "./hit-test.ts";
import { explainPress } from "./lost-click.ts";
import { place } from "./placement.ts";
import type { Widget } from "./widget.ts";
import { positionOf } from "./widget-geometry.ts";

/** Takes a window's pointer, buttons and wheel to its widgets, and then to its scenes' own code. */
export class MouseRouter {
  under: Widget | undefined;
  /** Gets every move and button, wherever the pointer is. */
  captor: Widget | undefined;
  /** Where the left button went down, while the pointer has stayed there. */
  pressed: Widget | undefined;
  private hoverOf: { pointer: Point | undefined; version: number } = { pointer: undefined, version: -1 };
  private wasOverWidget = false;
  /** The engine's debugging aid: Ctrl and the right button drag any element. */
  private carried: { widget: Widget; from: Point } | undefined;

  constructor(private readonly window: GameWindow) {}

  /** Hover follows elements that move under a still pointer, so this runs every frame; it is idle if nothing moved. */
  updateHover(): void {
    const { window, captor } = this;
    const { pointer } = window.devices;
    window.game.refreshUi();
    if (pointer === this.hoverOf.pointer && window.version === this.hoverOf.version) return;
    if (captor && !(captor.isVisible && captor.isEnabled && window.scenes.reaches(captor.scene))) this.dropCapture();
    this.hoverOf = { pointer, version: window.version };
    this.setUnder(this.captor ?? (pointer && hitTest(window, pointer, "pointer")));
  }

  capture(widget: Widget | undefined): void {
    this.captor = widget;
    this.window.changed();
  }

  dropCapture(): void {
    const { captor } = this;
    this.carried = undefined;
    if (!captor) return;
    this.capture(undefined);
    captor.onFocus(false);
  }

  move(pointer: Point): void {
    this.carry(pointer);
    this.updateHover();
    const { under } = this;
    if (under?.traits.enabled) under.onMove(pointer);
    // Scenes hear of moves over the bare background, and of the one move that goes onto a widget.
    const overWidget = under?.parent !== undefined;
    if (!overWidget || !this.wasOverWidget) {
      for (const scene of this.window.scenes.takingInput()) scene.tell("onMouseMove", pointer);
    }
    this.wasOverWidget = overWidget;
  }

  press(button: Button, down: boolean): void {
    const { window } = this;
    const { pointer } = window.devices;
    this.updateHover();
    const target = this.under;
    if (down && button === "left" && pointer && window.game.events.emit && !this.captor) {
      const loss = explainPress(window, pointer, target);
      if (loss) window.game.events.emit(loss);
    }
    const popUp = window.openCombo;
    if (down && popUp && !(target && popUp.owns(target))) popUp.close();
    // The scenes that hear of a button are those that took input before a click could change them.
    const listeners = window.scenes.list.filter((scene) => (down ? scene.takesInput : scene.status === "active"));
    if (!down) this.carried = undefined;
    if (target && pointer && !(down && this.debug(target, button, pointer)))
      this.deliver(target, button, down, pointer);
    if (button === "left" && !down) this.setPressed(undefined);
    for (const scene of listeners) scene.tell("onMouseBtn", { button, down, pointer });
  }

  /** Gives a button straight to a widget, whatever lies over it. */
  deliver(target: Widget, button: Button, down: boolean, pointer: Point): void {
    if (!target.traits.enabled) {
      if (down) target.onRefusedPress?.(button);
      return;
    }
    if (button === "left" && down) this.setPressed(target);
    target.onButton(button, down, pointer);
    if (button === "left" && !down && this.pressed === target) this.setPressed(undefined);
  }

  turnWheel(delta: number): void {
    const { window } = this;
    const { pointer } = window.devices;
    const hit = pointer && hitTest(window, pointer, "pointer");
    const taker = hit?.traits.enabled ? hit : undefined;
    taker?.onWheel(delta);
    if (taker?.parent) return;
    for (const scene of window.scenes.takingInput()) scene.tell("onMouseWheel", { delta, pointer });
  }

  /** Lets go of a widget that has been removed. */
  forget(widget: Widget): void {
    if (this.under === widget) this.under = undefined;
    if (this.captor === widget) this.captor = undefined;
    if (this.pressed === widget) this.pressed = undefined;
    if (this.carried?.widget === widget) this.carried = undefined;
  }

  private setUnder(next: Widget | undefined): void {
    const previous = this.under;
    if (next === previous) return;
    this.under = next;
    previous?.onHover?.(false);
    this.setPressed(undefined);
    next?.onHover?.(true);
    previous?.signal(`UI\\onMouseOut\\${previous.className}\\${previous.name}`);
    next?.signal(`UI\\onMouseOver\\${next.className}\\${next.name}`);
    for (const widget of [previous, next]) widget?.scene.view?.restyle(widget);
    this.window.hints.hover(next);
  }

  private setPressed(next: Widget | undefined): void {
    const previous = this.pressed;
    this.pressed = next;
    for (const widget of [previous, next]) widget?.scene.view?.restyle(widget);
  }

  /** True if the press was one of the engine's debugging aids. */
  private debug(widget: Widget, button: Button, pointer: Point): boolean {
    if (button === "left" || !widget.parent || !(this.window.devices.modifiers & Modifier.ctrl)) return false;
    if (button === "right") this.carried = { widget, from: pointer };
    else this.window.hints.show(widget, `${widget.className} ${widget.name}`);
    return true;
  }

  private carry(to: Point): void {
    if (!this.carried) return;
    const { widget, from } = this.carried;
    const { x, y } = positionOf(widget);
    place(widget, { x: x + (to.x - from.x) / widget.outerScale, y: y + (to.y - from.y) / widget.outerScale });
    this.carried.from = to;
  }
}
