import { numberOf } from "../ui/blueprint.ts";
import { PartBlueprint } from "../ui/part-blueprint.ts";
import type { Traits } from "../ui/traits.ts";
import { Widget } from "../ui/widget.ts";
import { clientBox, clientSizeOf } from "../ui/widget-geometry.ts";
import { ScrollBar } from "./scroll-bar.ts";
import type { ScrollRange } from "./scroll-range.ts";

const BAR_WIDTH = 8;

/** Children with an order outside this range are left out of layouts, and of what there is to scroll. */
const FIRST_UNARRANGED_ORDER = 65536;

/** The vertical bar down the right of a scrollable's client area. */
class LinkedBar extends ScrollBar {
  readonly #owner: Scrollable;

  constructor(owner: Scrollable) {
    const anchors = { left: 1, top: 0, right: 1, bottom: 1 };
    const place = () => {
      const client = clientBox(owner);
      const w = (numberOf(owner.blueprint.attribute("bar-width")) ?? BAR_WIDTH) * owner.innerScale;
      return { ...client, x: client.x + client.w - w, w };
    };
    super(owner.host, new PartBlueprint(owner, { pivot: { x: 1, y: 0 }, anchors, parentClip: false }, place));
    this.#owner = owner;
  }

  override get horizontal(): boolean {
    return false;
  }

  protected override get autoHides(): boolean {
    return true;
  }

  protected override ownTraits(): Partial<Traits> {
    return {
      name: this.#owner.blueprint.attribute("bar-id") ?? `${this.#owner.traits.name}_scroll`,
      ...super.ownTraits(),
    };
  }
}

export class Scrollable extends Widget {
  override readonly engineClass: string = "TUIScrollable";
  readonly bar: ScrollBar = this.attach(new LinkedBar(this));

  override get scrollY(): number {
    return this.bar.range.value * this.innerScale;
  }

  /** A scrollable does not pass the wheel on to its parent. */
  override onWheel(delta: number): void {
    this.signal(`UI\\${this.name}\\MouseScroll`, delta, "all");
    this.bar.scrollByWheel(delta);
  }

  override onLaidOut(): void {
    const { y } = clientBox(this);
    let [top, bottom] = [0, 0];
    for (const { traits, blueprint } of this.children) {
      if (!traits.visible || !traits.parentClip || traits.order < 0 || traits.order >= FIRST_UNARRANGED_ORDER) continue;
      top = Math.min(top, blueprint.box.y - y);
      bottom = Math.max(bottom, blueprint.box.y + blueprint.box.h - y);
    }
    const page = clientSizeOf(this).height;
    this.setRange({ min: top / this.innerScale, max: bottom / this.innerScale, page, step: page / 3 });
  }

  protected setRange(numbers: ScrollRange["limits"]): void {
    Object.assign(this.bar.range.limits, numbers);
    const stated = this.ifRestated("scroll", numberOf(this.blueprint.attribute("scroll-top")));
    if (stated !== undefined || !this.bar.range.isMoving) this.bar.range.jumpTo(stated ?? this.bar.range.value);
  }
}
