import type { StyleValue } from "../declarations.ts";
import type { Style } from "../style.ts";
import type { ValueReader } from "../value-reader.ts";

export interface Property {
  /** The property's names, which all mean the same. Messages use the last. */
  readonly names: readonly string[];
  /** The values that the property accepts, as the manual gives them. */
  readonly accepts: string;
  /** Marks a property that lengths depend on, which the cascade therefore applies in a first run too. */
  readonly early?: "font-size" | "zoom";
  /** Marks a property that sizes or places a box within its parent, rather than arranging its inside. */
  readonly outer?: true;
  /** Marks a property that changes only the picture, so that it need not be applied until a picture is wanted. */
  readonly paintOnly?: true;
  apply(style: Style, value: StyleValue, read: ValueReader): void;
}

/** Makes a property. `names` is separated by spaces. */
export function property(names: string, accepts: string, apply: Property["apply"]): Property {
  return { names: names.split(" "), accepts, apply };
}

export function outer(properties: readonly Property[]): Property[] {
  return properties.map((each) => ({ outer: true, ...each }));
}

export function paintOnly(properties: readonly Property[]): Property[] {
  return properties.map((each) => ({ paintOnly: true, ...each }));
}

type FieldOf<Type> = {
  [Field in keyof Style]: Style[Field] extends Type ? (Type extends Style[Field] ? Field : never) : never;
}[keyof Style];

/** Makes a property that stores one length in one field. */
export function lengthProperty(names: string, field: FieldOf<number>, accepts = "a length"): Property {
  return property(names, accepts, (style, value, read) => {
    style[field] = read.length(value);
  });
}

/** Makes a property that stores what `readValue` gives in one field. */
export function fieldProperty<Field extends keyof Style>(
  names: string,
  accepts: string,
  field: Field,
  readValue: (value: StyleValue, read: ValueReader) => Style[Field],
): Property {
  return property(names, accepts, (style, value, read) => {
    style[field] = readValue(value, read);
  });
}

/** Makes a reader that gives the value if it is one of the words, and otherwise the first of them. */
export function oneOf<Word extends string>(
  ...words: [Word, ...Word[]]
): (value: StyleValue, read: ValueReader) => Word {
  return (value, read) => read.word(value, words);
}

export function startsWithDigit(word: string): boolean {
  return /^[\d.]/.test(word);
}
