import { type Element, f32, type GeneratedPart } from "../../layout/index.ts";
import { type PartsContext, translated } from "../controls/control.ts";
import type { InputPass } from "./input-pass.ts";
import { isInside } from "./tree-index.ts";

const DELAY_SECONDS = 0.5;
/** How far the tooltip is from the pointer, in design pixels. For the keyboard, the pointer is taken to be just above the element's bottom. */
const OFFSET = { x: 16, y: 20, keyboardRise: 14 };
const SHARE_OF_VIEWPORT = f32(0.4);
const LINE_BREAK = /\n|\\n/;

const titleOf = ({ attributes }: Element): string => attributes.text("title");

/** Chooses the element whose title is wanted, and once it has waited long enough gives the tooltip, laid out. */
export function tooltipFor(
  pass: InputPass,
  focusBefore: string | undefined,
  context: PartsContext,
): Element | undefined {
  const { memory, input, time, screen, viewport } = pass;
  if (input.displaced) memory.tooltipFollowsKeys = false;
  if (memory.focusVisible && memory.focus !== focusBefore) memory.tooltipFollowsKeys = true;
  const focused = memory.tooltipFollowsKeys && memory.focusVisible ? pass.tree.withKey(memory.focus) : undefined;
  const byKeys = focused && titleOf(focused) !== "" && isInside(focused, pass.tree.scope) ? focused : undefined;
  const element = byKeys ?? titledAt(pass.tree.scope, pass);
  if (element?.key !== memory.tooltip?.key) memory.tooltip = element && { key: element.key, since: time };
  if (!element || !memory.tooltip || f32(time - memory.tooltip.since) < DELAY_SECONDS) return undefined;

  const { scale, width, height } = viewport;
  const point = byKeys ? { x: byKeys.x, y: f32(f32(byKeys.y + byKeys.h) - f32(OFFSET.keyboardRise * scale)) } : input;
  const lines = translatedLines(titleOf(element), (text) => translated(text, element, context));
  const tooltip = screen.detached(partFor(lines, screen.root.key), screen.root, pass, { plainText: true });
  screen.layOut(tooltip, f32(width * SHARE_OF_VIEWPORT), (w, h) => ({
    x: Math.min(f32(point.x + f32(OFFSET.x * scale)), f32(width - w)),
    y: Math.min(f32(point.y + f32(OFFSET.y * scale)), f32(height - h)),
    w,
    h,
  }));
  return tooltip.hidden ? undefined : tooltip;
}

/** Unlike in picking, a box with no title does not hide one beneath it. */
function titledAt(element: Element, pass: InputPass): Element | undefined {
  if (!element.contains(pass.input.x, pass.input.y)) return undefined;
  for (const child of pass.tree.childrenNear(element, pass.input).toReversed()) {
    const found = titledAt(child, pass);
    if (found) return found;
  }
  return titleOf(element) === "" ? undefined : element;
}

/** A title is translated whole if that is known, else line by line. */
function translatedLines(title: string, translate: (text: string) => string): string[] {
  const whole = translate(title);
  return whole === title ? title.split(LINE_BREAK).map(translate) : whole.split(LINE_BREAK);
}

function partFor(lines: readonly string[], screenKey: string): GeneratedPart {
  const key = `${screenKey}/ui-tooltip`;
  const parts = lines.map(
    (words, index): GeneratedPart => ({
      key: `${key}/${index}`,
      tag: "span",
      attributes: { class: "ui-tooltip-text" },
      words,
    }),
  );
  return { key, tag: "div", attributes: { class: "ui-tooltip" }, parts };
}
