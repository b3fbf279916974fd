import type { FrameClock } from "../base/frame-clock.ts";
import { numberOf } from "../ui/blueprint.ts";
import type { Widget } from "../ui/widget.ts";
import { Hint } from "./hint.ts";

const DELAY_MS = 1000;
/** While the user is reading hints, the next one comes sooner. */
const QUICK_DELAY_MS = 250;
const QUICK_FOR_MS = 5000;
const DURATION_MS = 3000;

function hintOf(widget: Widget): string {
  return widget.traits.enabled ? widget.traits.hint : (widget.blueprint.attribute("disabled-title") ?? "");
}

/** Shows the hint of the element that the pointer rests on. */
export class Hints {
  #hovered: Widget | undefined;
  /** The text of the hint, as it was in the last frame. */
  #text = "";
  #dueAt = Infinity;
  #shownAt = -Infinity;
  #latest: Hint | undefined;
  readonly #clock: FrameClock;

  constructor(clock: FrameClock) {
    this.#clock = clock;
  }

  hover(widget: Widget | undefined): void {
    this.#latest?.fade();
    this.#hovered = widget;
    this.#text = widget ? hintOf(widget) : "";
    this.#dueAt = widget && this.#text ? this.#timeToShow(widget) : Infinity;
  }

  tick(): void {
    const hovered = this.#hovered;
    if (!hovered) return;
    if (hovered.isRemoved) {
      this.hover(undefined);
      return;
    }
    const text = hintOf(hovered);
    // A hint that is given while the pointer already rests on the element shows too.
    if (text !== this.#text && this.#dueAt === Infinity) this.#dueAt = this.#timeToShow(hovered);
    this.#text = text;
    if (hovered.window.roles.popUp?.silences(hovered)) this.#dueAt = Infinity;
    if (this.#clock.now < this.#dueAt) return;
    this.#dueAt = Infinity;
    if (!text) return;
    this.show(hovered, text);
    hovered.signal(`UI\\onHint\\${hovered.className}\\${hovered.name}`);
  }

  show(owner: Widget, text: string): void {
    const { root, window } = owner;
    const { pointer } = window.devices;
    if (!pointer) return;
    this.#shownAt = this.#clock.now;
    window.removeHint();
    const durationMs = numberOf(owner.blueprint.attribute("hint-duration")) ?? DURATION_MS;
    this.#latest = root.attach(new Hint(root, text, pointer, durationMs));
    window.roles.hint = this.#latest;
    window.ticking.add(this.#latest);
  }

  #timeToShow(widget: Widget): number {
    const { now } = this.#clock;
    if (now - this.#shownAt < QUICK_FOR_MS) return now + QUICK_DELAY_MS;
    return now + (numberOf(widget.blueprint.attribute("hint-delay")) ?? DELAY_MS);
  }
}
