import type { Rect } from "../../layout/shapes.ts";
import { type LineReaders, readAllKnown, WordReader } from "./read-words.ts";

/** One element of a `tree`. The area is its border box. */
export interface PreviewNode extends Rect {
  readonly depth: number;
  /** 0 box, 1 text, 2 spacer, 3 button, 4 scroll, 5 image, 6 rule, 7 native. */
  readonly kind: number;
  readonly key: string;
  readonly tag: string;
  readonly id: string;
  readonly classes: readonly string[];
  readonly text: string;
}

export interface PreviewBox extends Rect {
  readonly key: string;
  /** Each `style` line's words after its name: `padding` gives `"4 8 4 8"`. */
  readonly style: ReadonlyMap<string, string>;
}

export interface PreviewRule {
  /** The element's own `style` attribute, which has no file, line or selector. */
  readonly inline: boolean;
  readonly file: string;
  readonly line: number;
  readonly specificity: number;
  readonly selector: string;
  readonly declarations: { readonly property: string; readonly value: string }[];
}

const NODE_LINE: LineReaders<PreviewNode> = {
  node: (words) => ({
    depth: words.number(),
    kind: words.number(),
    key: words.text(),
    tag: words.text(),
    id: words.text(),
    classes: words.text().split(" ").filter(Boolean),
    ...words.area(),
    text: words.text(),
  }),
};

export function readNodes(lines: readonly string[]): PreviewNode[] {
  return readAllKnown(NODE_LINE, lines);
}

const STYLE_LINE: LineReaders<[string, string]> = { style: (words) => [words.word(), words.rest().join(" ")] };
const BOX_LINE: LineReaders<Omit<PreviewBox, "style">> = { box: (words) => ({ key: words.text(), ...words.area() }) };

/** Nothing if the reply has no `box` line. */
export function readBox(lines: readonly string[]): PreviewBox | undefined {
  const [box] = readAllKnown(BOX_LINE, lines);
  return box && { ...box, style: new Map(readAllKnown(STYLE_LINE, lines)) };
}

export function readRules(lines: readonly string[]): PreviewRule[] {
  const rules: PreviewRule[] = [];
  for (const line of lines) {
    const words = new WordReader(line);
    if (words.kind === "decl") rules.at(-1)?.declarations.push({ property: words.text(), value: words.text() });
    if (words.kind !== "rule" && words.kind !== "inline") continue;
    rules.push({
      inline: words.kind === "inline",
      file: words.text(),
      line: words.number(),
      specificity: words.number(),
      selector: words.text(),
      declarations: [],
    });
  }
  return rules;
}
