import type { Size } from "./shapes.ts";
import type { Property } from "./style/properties/property.ts";

export type Kind = "box" | "text" | "spacer" | "scroll" | "image" | "rule" | "native";

export interface TagSpec {
  readonly kind: Kind;
  /** Whether the tag's children form a row, unless a style says otherwise. */
  readonly row?: boolean;
  /** A native's content size, in design pixels. */
  readonly size?: Size;
}

/** The language that one engine's templates are written in. */
export interface Vocabulary {
  readonly tags: ReadonlyMap<string, TagSpec>;
  /** Tags that pass when a template is read, yet are unknown when it is built. */
  readonly reservedTags?: ReadonlySet<string>;
  readonly defaultSheet: string;
  /** The engine's own properties. They add to the standard ones, and replace any of the same name. */
  readonly properties?: readonly Property[];
}

export const COLUMN: TagSpec = { kind: "box" };
export const ROW: TagSpec = { kind: "box", row: true };
export const TEXT: TagSpec = { kind: "text" };

/** Makes entries for a table of tags. `names` is separated by spaces. */
function tagsOf(spec: TagSpec, names: string): [string, TagSpec][] {
  return names.split(" ").map((name) => [name, spec]);
}

/** The tags that mean the same in every engine. */
export const PLAIN_TAGS: readonly [string, TagSpec][] = [
  ...tagsOf(COLUMN, "div col box section header footer nav main article aside ul ol li form"),
  ...tagsOf(ROW, "row"),
  ...tagsOf(TEXT, "text span p label h1 h2 h3 h4 h5 h6 strong em small b i a option"),
  ...tagsOf({ kind: "spacer" }, "spacer"),
  ...tagsOf({ kind: "rule" }, "hr"),
];

export function isContainer(kind: Kind): boolean {
  return kind === "box" || kind === "scroll";
}
