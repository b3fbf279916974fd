import type { Edges, Point, Size } from "../../layout/shapes.ts";
import { type Field, MalformedAnswer } from "../../protocol/robot/read-answers.ts";

/** Typed access to an answer's fields. Where several keys are given, the dialects differ and any of them will do. */
export class AnswerFields {
  readonly fields: readonly Field[];

  constructor(fields: readonly Field[]) {
    this.fields = fields;
  }

  has(key: string): boolean {
    return this.fields.some((field) => field.key === key);
  }

  /** Each field of a repeated key, with the fields under it. */
  each(key: string): { value: string; body: AnswerFields }[] {
    return this.fields
      .filter((field) => field.key === key)
      .map((at) => ({ value: at.value, body: new AnswerFields(at.children) }));
  }

  text(...keys: string[]): string {
    const field = this.fields.find(({ key }) => keys.includes(key));
    if (!field) throw new MalformedAnswer(`the answer has no "${keys[0]}" field`);
    return field.value;
  }

  /** An element's name, or undefined for `(none)`. */
  name(key: string): string | undefined {
    const name = this.text(key);
    return name === "(none)" ? undefined : name;
  }

  /** Early engines wrote `1` and `0`. */
  flag(key: string): boolean {
    return ["true", "1"].includes(this.text(key));
  }

  number(...keys: string[]): number {
    return this.numbers(keys, ["value"]).value;
  }

  point(key: string): Point {
    return this.numbers([key], ["x", "y"]);
  }

  size(key: string): Size {
    return this.numbers([key], ["width", "height"]);
  }

  edges(key: string): Edges {
    return this.numbers([key], ["left", "top", "right", "bottom"]);
  }

  /** Names the numbers of a field such as `1,2` or `0.1..0.2`. */
  numbers<Name extends string>(keys: string[], names: Name[]): Record<Name, number> {
    const text = this.text(...keys);
    const values = text.split(/,|\.\./).map(Number.parseFloat);
    if (values.length !== names.length || values.some(Number.isNaN)) {
      throw new MalformedAnswer(`the answer's "${keys[0]}" should hold ${names.length} number(s), not "${text}"`);
    }
    return Object.fromEntries(names.map((name, index) => [name, values[index]])) as Record<Name, number>;
  }

  /** Reads a field that an answer need not have. */
  optional<Value>(key: string, read: (key: string) => Value): Value | undefined {
    return this.has(key) ? read.call(this, key) : undefined;
  }
}
