import { type CompiledValue, compileValue } from "../expression/holes.ts";
import type { Compilation } from "../problem.ts";
import { ERASED, type Place } from "../source.ts";
import { floatText, plainText } from "../value/as-text.ts";
import { tidy } from "../value/strings.ts";
import { isNumber, toFloat, type Value } from "../value/value.ts";

/** The name of a property or an attribute, and where it was written. */
export interface WrittenName {
  readonly name: string;
  readonly at: Place | undefined;
}

export interface Declaration extends WrittenName, CompiledValue {
  readonly at: Place;
  /** The value as written, tidied. */
  readonly written: string;
}

export interface DeclarationBlock {
  readonly declarations: readonly Declaration[];
  /** The declarations in the order they are applied, which has the custom properties first. */
  readonly applied: readonly Declaration[];
  /** The declarations whose value is not a literal. */
  readonly computed: readonly Declaration[];
}

/** The value that a property is given. A number stays a number, so that it loses no digits. */
export type StyleValue = string | number;

export function toStyleValue(value: Value): StyleValue {
  return isNumber(value) ? toFloat(value) : plainText(value);
}

export function textOf(value: StyleValue): string {
  return typeof value === "string" ? value : floatText(value);
}

export function isCustomProperty(name: string): boolean {
  return name.length > 2 && name.startsWith("--");
}

export function withoutErased(text: string): string {
  return text.replaceAll(ERASED, "");
}

/** Counts the white space and erased comments at the start of a text. */
export function indentOf(text: string): number {
  return Math.max(text.search(/[^\s\0]/), 0);
}

/** Reads a rule's block or a `style` attribute. LSS cuts at every `;`, inside quotes and holes too. */
export function readDeclarations(text: string, start: Place, compilation: Compilation): DeclarationBlock {
  const declarations: Declaration[] = [];
  let offset = start.offset;
  for (const written of text.split(";")) {
    if (written !== "") compilation.pieces.add();
    const at = start.source.at(offset + indentOf(written));
    offset += written.length + 1;
    const piece = tidy(withoutErased(written));
    const colon = piece.indexOf(":");
    if (colon >= 0) {
      const value = tidy(piece.slice(colon + 1));
      const { evaluate, constant, reads } = compileValue(value, at, compilation);
      declarations.push({ name: tidy(piece.slice(0, colon)), at, written: value, evaluate, constant, reads });
    } else if (piece !== "") compilation.complain(`"${piece}" is not a property: value`, at);
  }
  const applied = declarations.toSorted((a, b) => Number(isCustomProperty(b.name)) - Number(isCustomProperty(a.name)));
  return { declarations, applied, computed: applied.filter(({ constant }) => constant === undefined) };
}
