import { Hint } from "../widgets/hint.ts";
import type { GameWindow } from "../window.ts";
import { numberOf } from "./blueprint.ts";
import type { Widget } from "./widget.ts";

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
  private hovered: Widget | undefined;
  private dueAt = Infinity;
  private shownAt = -Infinity;
  private latest: Hint | undefined;

  constructor(private readonly window: GameWindow) {}

  hover(widget: Widget | undefined): void {
    const { now } = this.window.game.clock;
    this.latest?.fade();
    this.hovered = widget;
    const ownDelay = numberOf(widget?.blueprint.attribute("hint-delay"));
    const delay = now - this.shownAt < QUICK_FOR_MS ? QUICK_DELAY_MS : (ownDelay ?? DELAY_MS);
    this.dueAt = widget ? now + delay : Infinity;
  }

  tick(): void {
    const { hovered } = this;
    if (!hovered || this.window.game.clock.now < this.dueAt) return;
    this.dueAt = Infinity;
    const text = hintOf(hovered);
    if (!text) return;
    this.show(hovered, text);
    hovered.signal(`UI\\onHint\\${hovered.className}\\${hovered.name}`);
  }

  show(owner: Widget, text: string): void {
    const { root } = owner.scene;
    const { pointer } = this.window.devices;
    if (!root || !pointer) return;
    this.shownAt = this.window.game.clock.now;
    this.latest?.parent?.detachPart(this.latest);
    const durationMs = numberOf(owner.blueprint.attribute("hint-duration")) ?? DURATION_MS;
    this.latest = root.attachPart(new Hint(root, text, pointer, durationMs));
    this.window.game.names.register(this.latest);
    this.window.startTicking(this.latest);
  }

  forget(widget: Widget): void {
    if (this.hovered === widget) this.hover(undefined);
  }
}
