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
  #dueAt = Infinity;
  #shownAt = -Infinity;
  #latest: Hint | undefined;
  readonly #clock: FrameClock;

  constructor(clock: FrameClock) {
    this.#clock = clock;
  }

  hover(widget: Widget | undefined): void {
    const { now } = this.#clock;
    this.#latest?.fade();
    this.#hovered = widget;
    const ownDelay = numberOf(widget?.blueprint.attribute("hint-delay"));
    const delay = now - this.#shownAt < QUICK_FOR_MS ? QUICK_DELAY_MS : (ownDelay ?? DELAY_MS);
    this.#dueAt = widget ? now + delay : Infinity;
  }

  tick(): void {
    const hovered = this.#hovered;
    if (hovered?.isRemoved) this.hover(undefined);
    if (!hovered || this.#clock.now < this.#dueAt) return;
    this.#dueAt = Infinity;
    const text = hintOf(hovered);
    if (!text) return;
    this.show(hovered, text);
    hovered.signal(`UI\\onHint\\${hovered.className}\\${hovered.name}`);
  }

  show(owner: Widget, text: string): void {
    const { root, window } = owner;
    const { pointer } = window.devices;
    if (!pointer) return;
    this.#shownAt = this.#clock.now;
    this.#latest?.detach();
    const durationMs = numberOf(owner.blueprint.attribute("hint-duration")) ?? DURATION_MS;
    this.#latest = root.attach(new Hint(root, text, pointer, durationMs));
    window.ticking.add(this.#latest);
  }
}
