import type { StyleValue } from "../declarations.ts";
import type { Style } from "../style.ts";
import type { ValueReader } from "../value-reader.ts";

export interface Property {
  /** All are equal. The last is the one that messages use. */
  readonly names: readonly string[];
  /** For the manual. */
  readonly accepts: string;
  /** Applied in the cascade's first run too, since lengths depend on it. */
  readonly early?: "font-size" | "zoom";
  /** Sizes or places the box within its parent, rather than arranging its inside. */
  readonly outer?: true;
  /** It changes nothing but the picture, so it need not be applied until someone looks. */
  readonly paintOnly?: true;
  apply(style: Style, value: StyleValue, read: ValueReader): void;
}

/** `names` is separated by spaces. */
export function property(names: string, accepts: string, apply: Property["apply"]): Property {
  return { names: names.split(" "), accepts, apply };
}

export function outer(properties: readonly Property[]): Property[] {
  return properties.map((each) => ({ ...each, outer: true }));
}

export function paintOnly(properties: readonly Property[]): Property[] {
  return properties.map((each) => ({ ...each, paintOnly: true }));
}

type FieldOf<Type> = {
  [Field in keyof Style]: Style[Field] extends Type ? (Type extends Style[Field] ? Field : never) : never;
}[keyof Style];

/** A property that stores one length in one field. */
export function lengthProperty(names: string, field: FieldOf<number>, accepts = "a length"): Property {
  return property(names, accepts, (style, value, read) => {
    style[field] = read.length(value);
  });
}

/** A property whose value, once read, is one field. */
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

/** The value if it is one of the words, else the first of them. */
export function oneOf<Word extends string>(
  ...words: [Word, ...Word[]]
): (value: StyleValue, read: ValueReader) => Word {
  return (value, read) => read.word(value, words);
}

export function startsWithDigit(word: string): boolean {
  return /^[\d.]/.test(word);
}
