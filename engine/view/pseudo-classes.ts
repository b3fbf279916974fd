import { type Element, State, type States } from "../../layout/index.ts";
import type { Widget } from "../ui/widget.ts";

/** Keeps the pseudo-classes that each widget of a scene is in, and the copy of them that the layout was last given. */
export class PseudoClasses {
  shown: States = new Map();
  /** `State` bits, by the element's key. */
  readonly #current = new Map<string, number>();
  /** The `State` bits in which `shown` may differ from the current states. */
  #unshown = 0;

  review(widget: Widget, { key }: Element): void {
    const state = widget.isRemoved
      ? 0
      : (widget.isHovered ? State.hover : 0) |
        (widget.isActive ? State.active : 0) |
        (widget.isFocused ? State.focus | State["focus-visible"] : 0) |
        (widget.isChecked ? State.checked : 0);
    this.#unshown |= state ^ (this.#current.get(key) ?? 0);
    if (state === 0) this.#current.delete(key);
    else this.#current.set(key, state);
  }

  /** Brings `shown` up to date if any of these bits has changed, and returns whether one had. */
  show(bits: number): boolean {
    if ((this.#unshown & bits) === 0) return false;
    this.shown = new Map(this.#current);
    this.#unshown = 0;
    return true;
  }
}
