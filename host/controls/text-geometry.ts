import { clamp, type Element, f32, moveContent, Ruler } from "../../layout/index.ts";
import type { Editing } from "../interaction/editing.ts";
import type { InputPass } from "../interaction/input-pass.ts";
import { partOf } from "./control.ts";
import { valueIn } from "./text-field.ts";

const TEXT_PARTS = ["ui-pre", "ui-sel", "ui-post"];
const CARET_PARTS = ["ui-caret", "ui-caret-off"];

function firstOf(classNames: readonly string[], box: Element | undefined): Element | undefined {
  return box?.children.find(({ classes: [className = ""] }) => classNames.includes(className));
}

/** The index in a field's value whose edge is nearest to the pointer, the earlier on a tie. Only x counts. */
export function indexAtPointer(field: Element, { input, memory, font }: InputPass): number {
  const value = valueIn(field);
  const first = firstOf(TEXT_PARTS, partOf(field, "ui-field"));
  if (!first) return value.length;
  const x = f32(input.x - f32(first.x - memory.editing.slide));
  let nearest = { index: 0, distance: Math.abs(x) };
  for (const [index, width] of new Ruler(font, Math.max(first.style.inherited.fontSize, 1)).prefixes(value)) {
    const distance = Math.abs(x - width);
    if (distance < nearest.distance) nearest = { index, distance };
    if (width >= x) break;
  }
  return nearest.index;
}

/** Moves what a field holds to the left, as little as keeps the caret in view. */
export function slideToCaret(field: Element, editing: Editing): void {
  const box = partOf(field, "ui-field");
  const [first, caret, last] = [firstOf(TEXT_PARTS, box), firstOf(CARET_PARTS, box), box?.children.at(-1)];
  if (!box || !first || !caret || !last) return;
  const room = f32(box.w - box.style.edgeX);
  const overflow = f32(f32(f32(last.x + last.w) - first.x) - room);
  const caretLeft = f32(caret.x - first.x);
  const showsCaret = Math.min(Math.max(editing.slide, f32(f32(caretLeft - room) + caret.w)), caretLeft);
  editing.slide = overflow > 0 ? clamp(showsCaret, 0, overflow) : 0;
  moveContent(box, -editing.slide, 0);
}
