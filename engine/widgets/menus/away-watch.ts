import type { Point } from "../../../layout/shapes.ts";
import { contains } from "../../../layout/shapes.ts";
import { numberOf } from "../../ui/blueprint.ts";
import { inset } from "../../ui/brush.ts";
import type { Widget } from "../../ui/widget.ts";
import { globalRect, sizeOf } from "../../ui/widget-geometry.ts";
import type { MenuPanel } from "./panel.ts";

const CHECK_EVERY_MS = 100;
const CLOSE_DELAY_MS = 500;
/** The pointer is away once it is this many line heights from everything. */
const AWAY_LINES = 2;

/** Says when an open menu is to close by itself: its root has been resized, its anchor has gone, or the pointer has left. */
export class AwayWatch {
  readonly #holder: Widget;
  readonly #anchor: Widget | undefined;
  readonly #rootSize: string;
  readonly #pointerAtOpening: Point | undefined;
  #hasPointerMoved = false;
  #checkedAt: number;
  #awaySince: number | undefined;

  /** `holder` is the menu or the bar that states the `close-delay`. */
  constructor(holder: Widget, anchor: Widget | undefined) {
    this.#holder = holder;
    this.#anchor = anchor;
    this.#rootSize = JSON.stringify(sizeOf(holder.root));
    this.#pointerAtOpening = holder.window.devices.pointer;
    this.#checkedAt = holder.services.clock.now;
  }

  /** Call this in every frame. */
  shouldClose(panels: readonly MenuPanel[]): boolean {
    const { window, services, blueprint, root } = this.#holder;
    const { now } = services.clock;
    const { pointer, buttons } = window.devices;
    this.#hasPointerMoved ||= pointer !== this.#pointerAtOpening;
    if (now - this.#checkedAt < CHECK_EVERY_MS) return false;
    this.#checkedAt = now;
    if (this.#anchor?.isRemoved || JSON.stringify(sizeOf(root)) !== this.#rootSize) return true;
    const delayMs = numberOf(blueprint.attribute("close-delay")) ?? CLOSE_DELAY_MS;
    const counts =
      delayMs > 0 && this.#hasPointerMoved && buttons.size === 0 && !(pointer && this.#isNear(pointer, panels));
    this.#awaySince = counts ? (this.#awaySince ?? now) : undefined;
    return this.#awaySince !== undefined && now - this.#awaySince >= delayMs;
  }

  #isNear(pointer: Point, panels: readonly MenuPanel[]): boolean {
    const [first] = panels;
    const reach = first ? AWAY_LINES * first.itemHeight * first.outerScale : 0;
    return [...panels, this.#anchor].some((widget) => widget && contains(inset(globalRect(widget), -reach), pointer));
  }
}
