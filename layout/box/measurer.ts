import type { Budget } from "../limits.ts";
import type { Size } from "../shapes.ts";
import { resolveLength, type Style } from "../style/style.ts";
import type { Font } from "../text/font.ts";
import { lineHeightOf, Ruler, transformed } from "../text/ruler.ts";
import type { Element, Measurement } from "../tree/element.ts";
import { f32 } from "../value/numbers.ts";
import { breakLines, isInFlow, limitHeight, limitWidth, minus, NEGLIGIBLE, plus } from "./sizing.ts";

/** An element's content, before its edges and its own sizes are added. */
type Content = Pick<Measurement, "width" | "height" | "lines" | "wrapped" | "flow" | "floating">;

const NONE: readonly Measurement[] = [];
/** Wrapping makes no elements, so this is what bounds the lines of a frame. */
const STEPS_PER_LINE = 200;
const STEPS_PER_MEASUREMENT = 50;

/** Hands an available width down the tree and brings sizes back up. Text wraps here and never again. */
export class Measurer {
  readonly #font: Font;
  readonly #scale: number;
  readonly #budget: Budget;

  constructor(font: Font, scale: number, budget: Budget) {
    this.#font = font;
    this.#scale = scale;
    this.#budget = budget;
  }

  measure(element: Element, available: number): Measurement {
    const { measurement, secondMeasurement } = element;
    if (measurement?.available === available) return measurement;
    if (secondMeasurement?.available === available) return secondMeasurement;
    this.#budget.spend(STEPS_PER_MEASUREMENT + element.children.length + element.text.length);
    const fresh = measured(element, available, this.#content(element, available));
    element.secondMeasurement = measurement;
    element.measurement = fresh;
    return fresh;
  }

  #content(element: Element, available: number): Content {
    const { kind, style, spec } = element;
    if (kind === "text") return this.#text(element, available);
    if (kind === "box" || kind === "scroll") return this.#container(element, available);
    if (kind === "image") return sized(style.inherited.fontSize, style.inherited.fontSize);
    return sized(f32((spec.size?.width ?? 0) * this.#scale), f32((spec.size?.height ?? 0) * this.#scale));
  }

  /** Neither a percentage width nor a maximum narrows the room, so neither makes a text wrap. */
  #text({ style, text: written }: Element, available: number): Content {
    const { inherited, margin } = style;
    const room = f32(
      (style.width.mode === "fixed" ? style.width.pixels : minus(available, margin.left, margin.right)) - style.edgeX,
    );
    const ruler = new Ruler(this.#font, inherited.fontSize, inherited.letterSpacing);
    const text = transformed(written, inherited.textTransform);
    const whole = ruler.width(text);
    const overflows = room > 0 && whole > room;
    const shrinks = style.own.leastFontSize !== undefined;
    const wrapped = overflows && style.wrapsText && !shrinks;
    const lines = wrapped ? ruler.wrap(text, room) : [{ text, width: whole }];
    this.#budget.spend(STEPS_PER_LINE * (lines.length - 1));
    const widest = wrapped ? lines.reduce((most, line) => Math.max(most, line.width), 0) : whole;
    const height = f32(lineHeightOf(inherited) * lines.length);
    return { width: overflows && shrinks ? room : widest, height, lines, wrapped, flow: NONE, floating: NONE };
  }

  #container(element: Element, available: number): Content {
    const { style } = element;
    const outer = setWidth(style, available) ?? minus(available, style.margin.left, style.margin.right);
    const inner = f32(limitWidth(outer, style) - style.edgeX);
    const flow: Measurement[] = [];
    let floating: Measurement[] | undefined;
    for (const child of element.children) {
      const measurement = this.measure(child, inner);
      if (isInFlow(child)) flow.push(measurement);
      else {
        floating ??= [];
        floating.push(measurement);
      }
    }
    if (style.row && !style.wrap && inner > 0) this.#squeeze(flow, inner, style.gap);
    const { width, height } = style.row && style.wrap ? wrappedSize(flow, inner, style.gap) : lineSize(flow, style);
    return { width, height, lines: undefined, wrapped: false, flow, floating: floating ?? NONE };
  }

  /** A row that overflows gets one chance to fit: what can wrap is measured again, with its share less. */
  #squeeze(flow: Measurement[], inner: number, gap: number): void {
    let total = 0;
    let yielding = 0;
    for (const [index, item] of flow.entries()) {
      total = plus(total, index > 0 ? gap : 0, item.outerWidth);
      if (yields(item.element)) yielding = f32(yielding + item.outerWidth);
    }
    const over = f32(total - inner);
    if (!(over > 0 && yielding > 0)) return;
    for (const [index, { element, outerWidth }] of flow.entries()) {
      const available = f32(outerWidth - f32(f32(over * outerWidth) / yielding));
      if (available > 0 && yields(element)) flow[index] = this.measure(element, available);
    }
  }
}

function sized(width: number, height: number): Content {
  return { width, height, lines: undefined, wrapped: false, flow: NONE, floating: NONE };
}

function setWidth({ width }: Style, available: number): number | undefined {
  return width.mode === "fixed" || width.mode === "percent" ? resolveLength(width, available) : undefined;
}

function yields({ style, kind, children }: Element): boolean {
  if (style.width.mode === "fixed" || style.width.mode === "percent") return false;
  return kind === "text" ? style.wrapsText : kind === "box" && children.length > 0;
}

function lineSize(flow: readonly Measurement[], { row, gap }: Style): Size {
  let along = 0;
  let across = 0;
  for (let index = 0; index < flow.length; index++) {
    const { outerWidth, outerHeight } = flow[index] as Measurement;
    along = plus(along, row ? outerWidth : outerHeight, index > 0 ? gap : 0);
    across = Math.max(across, row ? outerHeight : outerWidth);
  }
  return row ? { width: along, height: across } : { width: across, height: along };
}

function wrappedSize(flow: readonly Measurement[], room: number, gap: number): Size {
  const lines = breakLines(flow, room, gap);
  return {
    width: lines.reduce((most, line) => Math.max(most, line.width), 0),
    height: lines.reduce((sum, line, index) => plus(sum, index > 0 ? gap : 0, line.height), 0),
  };
}

/** `fill` and a percentage height change nothing here: such an element counts with its content's size. */
function measured(element: Element, available: number, content: Content): Measurement {
  const { style } = element;
  const { margin, aspectRatio } = style;
  const naturalHeight = f32(content.height + style.edgeY);
  let width = setWidth(style, available) ?? f32(content.width + style.edgeX);
  let height = style.height.mode === "fixed" ? style.height.pixels : naturalHeight;
  if (aspectRatio > 0 && style.height.mode !== "fixed" && style.height.mode !== "percent") {
    if (style.width.mode === "fill") width = minus(available, margin.left, margin.right);
    height = f32(width / aspectRatio);
  } else if (aspectRatio > 0 && style.height.mode === "fixed" && style.width.mode === "auto")
    width = f32(height * aspectRatio);
  width = limitWidth(width, style);
  height = limitHeight(height, style);
  const least = limitHeight(leastHeight(element, content.flow) ?? height, style);
  return {
    element,
    available,
    width,
    height,
    outerWidth: plus(width, margin.left, margin.right),
    outerHeight: plus(height, margin.top, margin.bottom),
    naturalHeight,
    leastHeight: least < f32(height - NEGLIGIBLE) ? least : height,
    lines: content.lines,
    wrapped: content.wrapped,
    flow: content.flow,
    floating: content.floating,
  };
}

/** Only a scroll box gives way, and so the boxes around one. */
function leastHeight({ kind, style }: Element, flow: readonly Measurement[]): number | undefined {
  if (style.height.mode === "fixed") return undefined;
  if (kind === "scroll") return style.edgeY;
  if (kind !== "box" || style.wrap) return undefined;
  let least = 0;
  for (let index = 0; index < flow.length; index++) {
    const child = flow[index] as Measurement;
    const { top, bottom } = child.element.style.margin;
    const outer = plus(child.leastHeight, top, bottom);
    least = style.row ? Math.max(least, outer) : plus(least, outer, index > 0 ? style.gap : 0);
  }
  return f32(least + style.edgeY);
}
