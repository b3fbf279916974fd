import type { Element, GeneratedPart } from "../../layout/index.ts";
import type { TextSelection } from "../interaction/editing.ts";
import type { InputPass } from "../interaction/input-pass.ts";
import { type Control, fieldParts, type PartsContext, part } from "./control.ts";
import { fitted, INERT_FIELD, placeholderParts, submit, valueIn } from "./text-field.ts";
import { indexAtPointer, slideToCaret } from "./text-geometry.ts";
import { menuParts } from "./text-menu.ts";

/** A press that comes sooner than this after the last counts on from it. */
const MULTI_PRESS_SECONDS = 0.4;

/** The newest host's `<input>` with no type. It is edited like any text field, but keeps the first host's parts. */
export const UNTYPED_EDITOR: Control = {
  ...INERT_FIELD,
  typesSpaces: true,
  activate: (field, pass, by) => (by === "key" ? submit(field, pass) : undefined),
  press,
  drag(field, pass) {
    const { editing } = pass.memory;
    if (editing.lastPress?.count === 1) editing.put(valueIn(field), pass.time, indexAtPointer(field, pass));
  },
  openMenu,
  edit,
};

/** The newest host's `<input type="text">`, which shows its caret, its selection and its menu. */
export const TEXT_EDITOR: Control = {
  ...UNTYPED_EDITOR,
  parts: (field, context) => [...fieldParts(field, context, pieces(field, context)), ...menuParts(field, context)],
};

/** The value, cut where the selection starts and ends, with the caret among the pieces. */
function pieces(field: Element, context: PartsContext): GeneratedPart[] {
  const { editing, focus } = context.memory;
  const value = valueIn(field);
  const caretPart = part(field, editing.isCaretLit(context.time) ? "ui-caret" : "ui-caret-off");
  if (value === "") return placeholderParts(field, context, caretPart);
  if (focus !== field.key) return [part(field, "ui-pre", value)];
  const atEnd = { start: value.length, end: value.length, caret: value.length };
  const { start, end, caret } = editing.owner === field.key ? editing.selectionIn(value) : atEnd;
  const piece = (className: string, from: number, to: number): GeneratedPart[] =>
    from < to ? [part(field, className, value.slice(from, to))] : [];
  const selected = piece("ui-sel", start, end);
  const middle = caret === start ? [caretPart, ...selected] : [...selected, caretPart];
  return [...piece("ui-pre", 0, start), ...middle, ...piece("ui-post", end, value.length)];
}

/** Makes a field the owner of the editing state. Reaching it by the keys selects its whole value. */
function enter(field: Element, { memory, time }: InputPass): void {
  const { editing } = memory;
  if (editing.owner === field.key) return;
  const value = valueIn(field);
  editing.owner = field.key;
  editing.slide = 0;
  editing.put(value, time, value.length, memory.focusVisible ? 0 : value.length);
}

/** One press places the caret, a second selects a word, and a third everything. */
function press(field: Element, pass: InputPass): void {
  const { time, input } = pass;
  const { editing } = pass.memory;
  enter(field, pass);
  editing.menu = undefined;
  const { lastPress } = editing;
  const count = lastPress && time - lastPress.time < MULTI_PRESS_SECONDS ? lastPress.count + 1 : 1;
  editing.lastPress = { time, count };
  const value = valueIn(field);
  const index = indexAtPointer(field, pass);
  if (count === 1) editing.put(value, time, index, input.shift ? undefined : index);
  else {
    const { start, end } = count === 2 ? runAround(value, index) : { start: 0, end: value.length };
    editing.put(value, time, end, start);
  }
}

/** The run of blanks, or of other characters, that the character at an index belongs to. */
function runAround(value: string, index: number): Omit<TextSelection, "caret"> {
  const isBlank = (at: number): boolean => value[at] === " " || value[at] === "\t";
  let [start, end] = [index, index];
  while (start > 0 && isBlank(start - 1) === isBlank(index)) start--;
  while (end < value.length && isBlank(end) === isBlank(index)) end++;
  return { start, end };
}

/** A right press inside the selection keeps it, for the menu to act on. */
function openMenu(field: Element, pass: InputPass): void {
  const { memory, input, time } = pass;
  memory.giveFocus(field.key, false);
  enter(field, pass);
  const value = valueIn(field);
  const index = indexAtPointer(field, pass);
  const { start, end } = memory.editing.selectionIn(value);
  if (index < start || index > end) memory.editing.put(value, time, index, index);
  memory.editing.menu = { key: field.key, at: { x: input.x, y: input.y } };
}

/** A frame either moves the selection or changes the value. If it has input for both, the change is lost. */
function edit(field: Element, pass: InputPass): void {
  const { keys, text } = pass.input;
  const { editing } = pass.memory;
  enter(field, pass);
  slideToCaret(field, editing);
  const { chosen } = editing;
  const value = valueIn(field);
  const hasArrow = keys.has("left") || keys.has("right");
  if (chosen || hasArrow || text !== "" || keys.has("escape")) editing.menu = undefined;
  if (hasArrow) moveCaret(value, pass);
  else if (chosen === "all") editing.put(value, pass.time, value.length, 0);
  else if (chosen || text !== "" || keys.has("backspace")) replaceSelection(field, pass);
  editing.chosen = undefined;
}

const indexBefore = (value: string, index: number): number =>
  Math.max(index - ((value.codePointAt(index - 2) ?? 0) > 0xffff ? 2 : 1), 0);
const indexAfter = (value: string, index: number): number =>
  Math.min(index + ((value.codePointAt(index) ?? 0) > 0xffff ? 2 : 1), value.length);

/** Without Shift, an arrow first collapses a selection to its end on that side. Right wins over Left. */
function moveCaret(value: string, { memory, input, time }: InputPass): void {
  const { start, end, caret } = memory.editing.selectionIn(value);
  const [edge, neighbour] = input.keys.has("right")
    ? [end, indexAfter(value, caret)]
    : [start, indexBefore(value, caret)];
  const target = start < end && !input.shift ? edge : neighbour;
  memory.editing.put(value, time, target, input.shift ? undefined : target);
}

function replaceSelection(field: Element, { memory: { editing }, input, time, queue }: InputPass): void {
  const { chosen } = editing;
  const value = valueIn(field);
  const { start, end } = editing.selectionIn(value);
  const erases = input.keys.has("backspace");
  if (chosen === "cut" || chosen === "copy") editing.clipboard = value.slice(start, end);
  if (chosen === "copy" && input.text === "" && !erases) return;
  const typed = onOneLine(input.text || (chosen === "paste" ? editing.clipboard : ""));
  // The room is counted before Backspace takes the character before the caret.
  const insertion = fitted(typed, value.slice(0, start) + value.slice(end), field);
  const head = value.slice(0, erases && start === end ? indexBefore(value, start) : start) + insertion;
  const result = head + value.slice(end);
  if (result === value) return;
  editing.put(result, time, head.length, head.length);
  queue.raise(field, "change", result);
}

/** Line breaks and tabs become a space where they separate words, and other control characters are dropped. */
function onOneLine(text: string): string {
  return (
    text
      // biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters that a field does not take
      .replace(/[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]+/g, "")
      .replace(/^[\t\n\r]+/, "")
      .replace(/ ?[\t\n\r]+/g, " ")
  );
}
