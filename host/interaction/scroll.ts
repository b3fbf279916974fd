import { clamp, type Element, Float, f32, findElement, moveContent, toFloat } from "../../layout/index.ts";
import { LEFT_BUTTON } from "./input.ts";
import type { InputPass } from "./input-pass.ts";
import { isWithin } from "./memory.ts";
import { hasWheelTaker } from "./picking.ts";
import { type ScrollBar, scrollBarOf, scrollRange, scrollRoom } from "./scroll-bar.ts";
import { isInside } from "./tree-index.ts";

/** In design pixels. */
const WHEEL_STEP = 40;
const FOCUS_MARGIN = 8;

export interface ScrolledBox {
  readonly bar: ScrollBar | undefined;
  /** The offset that the box had, or that its `scroll-top` stated, as the frame began. It may be out of range. */
  readonly start: number;
  /** How far its content has been moved up. */
  offset: number;
}

/** Moves each box's content by the offset that it has from the last frame, or from its `scroll-top`. */
export function restoreOffsets(pass: InputPass): Map<Element, ScrolledBox> {
  const { tree, memory, viewport } = pass;
  const boxes = new Map<Element, ScrolledBox>();
  for (const box of tree.scrollBoxes) {
    const stated = box.attributes.get("scroll-top") ?? null;
    const start = stated === null ? (memory.scrollOffsets.get(box.key) ?? 0) : f32(toFloat(stated) * viewport.scale);
    const offset = clamp(start, 0, scrollRange(box));
    moveContent(box, 0, -offset);
    boxes.set(box, { bar: scrollBarOf(box, pass), start, offset });
  }
  return boxes;
}

/** The wheel is not consumed: every box under the pointer scrolls, whatever covers it. */
export function handleScrolling(pass: InputPass, boxes: ReadonlyMap<Element, ScrolledBox>): void {
  const { memory, input, tree, viewport } = pass;
  if (!(input.buttons & LEFT_BUTTON)) memory.barDrag = undefined;
  for (const [box, scrolled] of boxes) {
    let wanted = scrolled.start;
    if (!tree.modal || isInside(box, tree.modal)) {
      const takesIt = input.wheel !== 0 && box.contains(input.x, input.y) && !hasWheelTaker(box, scrolled.start, pass);
      if (takesIt) wanted = f32(wanted - f32(f32(input.wheel * WHEEL_STEP) * viewport.scale));
      wanted = dragBar(pass, box, scrolled) ?? wanted;
    }
    const offset = clamp(showFocus(pass, box, scrolled, wanted), 0, scrollRange(box));
    if (offset !== (memory.scrollOffsets.get(box.key) ?? 0)) memory.scrollOffsets.set(box.key, offset);
    if (offset === scrolled.offset) continue;
    moveContent(box, 0, f32(scrolled.offset - offset));
    scrolled.offset = offset;
    pass.queue.raise(box, "scroll", new Float(offset / viewport.scale));
  }
}

function dragBar(pass: InputPass, box: Element, { bar, offset }: ScrolledBox): number | undefined {
  const { memory, input } = pass;
  if (!bar) return undefined;
  if (input.wentDown & LEFT_BUTTON && !memory.barDrag && box.contains(input.x, input.y) && bar.takes(input.x)) {
    const intoThumb = f32(input.y - bar.thumbTop(offset));
    memory.barDrag = {
      key: box.key,
      grab: intoThumb >= 0 && intoThumb < bar.thumbHeight ? intoThumb : bar.thumbHeight / 2,
    };
  }
  return memory.barDrag?.key === box.key ? bar.offsetAt(f32(input.y - memory.barDrag.grab)) : undefined;
}

/** The focus is scrolled into view in every frame, so neither wheel nor bar can take the keyboard's focus out of view. */
function showFocus(pass: InputPass, box: Element, { offset }: ScrolledBox, wanted: number): number {
  const { focus, focusVisible } = pass.memory;
  const focused =
    focusVisible && focus && isWithin(focus, box.key) ? findElement(box, ({ key }) => key === focus) : undefined;
  if (!focused) return wanted;
  const unscrolled = focused === box ? box.y : f32(focused.y + offset);
  const top = f32(f32(unscrolled - box.y) - box.style.padding.top);
  const bottom = f32(top + focused.h);
  const room = scrollRoom(box);
  const margin = f32(FOCUS_MARGIN * pass.viewport.scale);
  if (top < wanted) return f32(top - margin);
  return bottom > f32(wanted + room) ? f32(f32(bottom - room) + margin) : wanted;
}
