import { COLUMN, type Element, type GeneratedPart, TEXT } from "../../layout/index.ts";
import type { Memory } from "../interaction/memory.ts";
import type { Turn } from "../interaction/turn.ts";

/** What a control's parts are made from. */
export interface PartsContext {
  readonly memory: Memory;
  translate(element: Element, text: string): string;
}

/** One kind of control. Controls hold no value: they show their attributes and raise `change`. */
export interface Control {
  parts?(element: Element, context: PartsContext, writtenChildren: () => readonly Element[]): GeneratedPart[];
  readonly dropsChildren?: true;
  activate?(element: Element, turn: Turn, by: "click" | "key"): void;
  /** Left and Right. A control without it lets them move the focus. */
  step?(element: Element, turn: Turn, direction: -1 | 1): void;
  /** In each frame that it is pressed. */
  drag?(element: Element, turn: Turn): void;
  /** In a frame with typed text or Backspace. */
  type?(element: Element, turn: Turn): void;
  /** Space does not activate it. */
  readonly typesSpaces?: true;
}

/** A part's key is its control's and its class, however deeply it is nested. Without words it is a box. */
export function part(control: Element, className: string, content: string | GeneratedPart[] = ""): GeneratedPart {
  const words = typeof content === "string" ? content : "";
  const parts = typeof content === "string" ? undefined : content;
  return {
    key: `${control.key}/${className}`,
    tag: "span",
    spec: words === "" ? COLUMN : TEXT,
    attributes: { class: className },
    words,
    parts,
  };
}

/** Finds a part that was laid out. */
export function partOf(control: Element, className: string): Element | undefined {
  return control.children.find(({ key }) => key === `${control.key}/${className}`);
}

export function labelParts(control: Element, { translate }: PartsContext): GeneratedPart[] {
  const [label, note] = [control.attributes.text("label"), control.attributes.text("note")];
  const labels = label === "" ? [] : [part(control, "ui-label", translate(control, label))];
  return note === ""
    ? labels
    : [part(control, "ui-labels", [...labels, part(control, "ui-note", translate(control, note))])];
}

/** The caret is an empty box after the value: it has no position in the text, and does not blink. */
export function fieldParts(
  control: Element,
  context: PartsContext,
  value: string,
  hasCaret = context.memory.focus === control.key,
): GeneratedPart[] {
  const inside = [part(control, "ui-value", value), ...(hasCaret ? [part(control, "ui-caret")] : [])];
  return [...labelParts(control, context), part(control, "ui-field", inside)];
}
