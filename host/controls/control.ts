import { type Attributes, COLUMN, type Element, type GeneratedPart, type TagSpec, TEXT } from "../../layout/index.ts";
import type { Dialect } from "../../protocol/preview/dialect.ts";
import { Refusal } from "../../protocol/refusal.ts";
import type { DrawOp } from "../../render/draw-op.ts";
import type { InputPass } from "../interaction/input-pass.ts";
import type { Memory } from "../interaction/memory.ts";
import type { Translator } from "../locale/translator.ts";

/** What a control's parts are made from. */
export interface PartsContext {
  readonly memory: Memory;
  readonly dialect: Dialect;
  readonly time: number;
  readonly translator: Translator | undefined;
}

/** One kind of control. Controls hold no value: they show their attributes and raise `change`. */
export interface Control {
  parts?(element: Element, context: PartsContext, writtenChildren: () => readonly Element[]): GeneratedPart[];
  readonly dropsChildren?: true;
  /** Called in every frame, before any input is handled. */
  check?(element: Element, pass: InputPass): void;
  activate?(element: Element, pass: InputPass, by: "click" | "key"): void;
  /** Called for Left and Right. On a control without it, those keys move the focus. */
  step?(element: Element, pass: InputPass, direction: -1 | 1): void;
  /** Called when the left button goes down on the control, even a disabled one. */
  press?(element: Element, pass: InputPass): void;
  /** Called when the right button goes down on the control or inside it. */
  openMenu?(element: Element, pass: InputPass): void;
  /** Called in every frame in which the control has the focus. Left and Right are then its own. */
  edit?(element: Element, pass: InputPass): void;
  /** Called in each frame in which the pointer holds the control pressed. */
  drag?(element: Element, pass: InputPass): void;
  /** Called in a frame with typed text or Backspace. */
  type?(element: Element, pass: InputPass): void;
  /** Space does not activate it. */
  readonly typesSpaces?: true;
}

/** A tag's entry in the host's table. A native of the same name takes its place, and has no behaviour. */
export interface HostTag extends TagSpec {
  /** `tabindex="-1"` has no effect on a tag that is always focusable. */
  readonly focusable?: "always" | "by default";
  /** The `kind` that `tree` gives it while it is a box. */
  readonly kindInTree?: number;
  control?(attributes: Attributes): Control;
  /** Draws a native in place of its `native` line. It may throw a `DrawFailure`. */
  draw?(element: Element, opacity: number): readonly DrawOp[];
}

/** A tag could not be drawn. That is no mistake in the template, so it fails the request. */
export class DrawFailure extends Refusal {}

/** A button, or any other element that takes presses. */
export const PRESSABLE: Control = { activate: (element, { queue }) => queue.raiseWithSound(element, "press") };

export const tagOf = (element: Element): HostTag => element.spec;
export const controlOf = (element: Element): Control => tagOf(element).control?.(element.attributes) ?? PRESSABLE;

export function translated(text: string, element: Element, { translator }: PartsContext): string {
  return element.translates && translator ? translator.translate(text) : text;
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

export function labelParts(control: Element, context: PartsContext): GeneratedPart[] {
  const [label, note] = [control.attributes.text("label"), control.attributes.text("note")];
  const labels = label === "" ? [] : [part(control, "ui-label", translated(label, control, context))];
  return note === ""
    ? labels
    : [part(control, "ui-labels", [...labels, part(control, "ui-note", translated(note, control, context))])];
}

export function fieldParts(control: Element, context: PartsContext, inside: GeneratedPart[]): GeneratedPart[] {
  return [...labelParts(control, context), part(control, "ui-field", inside)];
}

/** This caret is an empty box after the value: it has no position in the text, and does not blink. */
export function valueWithCaret(control: Element, { memory }: PartsContext, value: string): GeneratedPart[] {
  return [part(control, "ui-value", value), ...(memory.focus === control.key ? [part(control, "ui-caret")] : [])];
}
