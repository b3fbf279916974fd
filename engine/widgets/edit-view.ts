import { clamp, Ruler } from "../../layout/index.ts";
import { widthOf } from "../../layout/shapes.ts";
import type { Widget } from "../ui/widget.ts";
import { contentRect } from "../ui/widget-geometry.ts";
import type { EditLine } from "./edit-line.ts";

/** The engine takes a press to be this far left of the pointer. */
const CARET_BIAS = 3;

/** A drag beyond a side scrolls this many pixels a second, and so many more for each pixel of distance. */
const [LEAST_SPEED, SPEED_PER_PIXEL] = [60, 10];

interface ViewedBox extends Widget {
  readonly line: EditLine;
  readonly shownText: string;
}

/** Where an edit box's text is on the canvas. A text that is too long is scrolled as far as keeps the caret in sight. */
export class EditView {
  readonly #box: ViewedBox;
  readonly #state: { scrolled: number };
  #measured: { readonly text: string; readonly fontSize: number; readonly widths: readonly number[] } | undefined;

  /** `state` must be tracked by the box. */
  constructor(box: ViewedBox, state: { scrolled: number }) {
    this.#box = box;
    this.#state = state;
  }

  /** Where the text starts. */
  get origin(): number {
    return contentRect(this.#box).left - this.#scrolled;
  }

  widthUpTo(offset: number): number {
    const widths = this.#widths;
    return widths[Math.min(offset, widths.length - 1)] ?? 0;
  }

  /** Keeps the text where it is now while the caret moves within the part that shows. */
  holdStill(): void {
    this.#state.scrolled = this.#scrolled;
  }

  /** The boundary between characters that a press at this x finds. */
  offsetAt(x: number): number {
    return this.#boundaryNear(x - CARET_BIAS - this.origin, 0.5);
  }

  /** How far an x is left (below 0) or right of the text's room. */
  distanceBeyond(x: number): number {
    const { left, right } = contentRect(this.#box);
    return x - clamp(x, left, right);
  }

  /** Scrolls towards a pointer beyond one side for some time, and returns the last boundary in sight on that side. */
  scrollTowards(distance: number, elapsedMs: number): number {
    const speed = Math.sign(distance) * (LEAST_SPEED + SPEED_PER_PIXEL * Math.abs(distance));
    const scrolled = clamp(this.#scrolled + (speed * elapsedMs) / 1000, 0, this.#overflow);
    this.#state.scrolled = scrolled;
    if (distance < 0) return this.#boundaryNear(scrolled, 0);
    return scrolled === this.#overflow ? this.#box.shownText.length : this.#boundaryNear(scrolled + this.#room, 1);
  }

  /** The caret needs the last pixel. */
  get #room(): number {
    return Math.max(0, widthOf(contentRect(this.#box)) - 1);
  }

  get #overflow(): number {
    return Math.max(0, this.widthUpTo(Infinity) - this.#room);
  }

  get #scrolled(): number {
    if (!this.#box.isFocused) return 0;
    const caretX = this.widthUpTo(this.#box.line.caret);
    return clamp(Math.min(this.#state.scrolled, this.#overflow), caretX - this.#room, caretX);
  }

  /** The width of the shown text up to each offset. Inside a surrogate pair it is the width before the pair. */
  get #widths(): readonly number[] {
    const {
      services,
      shownText: text,
      blueprint: { fontSize },
    } = this.#box;
    if (this.#measured?.text === text && this.#measured.fontSize === fontSize && services.caches)
      return this.#measured.widths;
    const widths = [0];
    for (const [end, width] of new Ruler(services.adapters.font, fontSize, 0).prefixes(text)) {
      if (end > widths.length) widths.push(widths.at(-1) ?? 0);
      widths.push(width);
    }
    this.#measured = { text, fontSize, widths };
    return widths;
  }

  /** The boundary after the last character of which at least `share` lies within `width` pixels of the start. */
  #boundaryNear(width: number, share: number): number {
    const [widths, { shownText }] = [this.#widths, this.#box];
    let offset = 0;
    while (offset < shownText.length && width > 0) {
      const next = offset + ((shownText.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1);
      const [start = 0, end = 0] = [widths[offset], widths[next]];
      if (start + (end - start) * share > width) break;
      offset = next;
    }
    return offset;
  }
}
