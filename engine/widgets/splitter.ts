import type { Point } from "../../layout/shapes.ts";
import type { Button } from "../input/operation.ts";
import { flagOf } from "../ui/blueprint.ts";
import { isInFlow, layouterClassOf, SizeDrag } from "../ui/size-drag.ts";
import { Widget } from "../ui/widget.ts";

/** A bar between two children. With `resizes`, dragging it resizes the one before it. */
export class Splitter extends Widget {
  override readonly engineClass = "TUISplitter";
  #drag: SizeDrag | undefined;

  override get isInteractive(): boolean {
    return this.#resizes || super.isInteractive;
  }

  override onButton(button: Button, down: boolean, pointer: Point): void {
    const { roles } = this.window;
    super.onButton(button, down, pointer);
    if (button !== "left") return;
    if (down) {
      this.#drag = this.#dragFrom(pointer);
      if (this.#drag) roles.captor = this;
    } else if (roles.captor === this) {
      roles.captor = undefined;
      this.#drag?.finish();
    }
  }

  override onMove(pointer: Point): void {
    super.onMove(pointer);
    if (this.window.roles.captor === this) this.#drag?.moveTo(pointer);
  }

  get #resizes(): boolean {
    return flagOf(this.blueprint.attribute("resizes")) ?? false;
  }

  #dragFrom(pointer: Point): SizeDrag | undefined {
    const { parent } = this;
    if (!this.#resizes || !parent || !layouterClassOf(parent)) return undefined;
    const earlier = parent.children.slice(0, parent.children.indexOf(this));
    const resized = earlier.findLast((sibling) => sibling.traits.visible && isInFlow(sibling));
    return resized && new SizeDrag(resized, parent.blueprint.element?.style.row ? "width" : "height", 1, pointer);
  }
}
