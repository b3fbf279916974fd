/** All that measuring needs of a font. There is no kerning. */
export interface Font {
  /** Gives how far a code point moves the pen, in ems. */
  advance(codePoint: number): number;
  /** Whether advances are summed exactly. ludic sums them in 32 bits, which can fall just short of a whole pixel. */
  readonly exact?: boolean;
}

/** Text is measured with this when no font is loaded. */
export const HALF_EM_FONT: Font = { advance: () => 0.5 };

/** The metrics in a `font.json`. Glyph `i` is code point `codes[i]`, or `first + i` where `codes` does not say. */
export interface FontTable {
  readonly adv: readonly number[];
  readonly codes?: readonly number[] | undefined;
  readonly first?: number | undefined;
}

const SPACE = 32;
const QUESTION_MARK = 63;

/** Finds a code point's glyph: a control character is the space, and one the font lacks is `?`. */
export function glyphFinder({ adv, codes = [], first = SPACE }: FontTable): (codePoint: number) => number {
  const glyphs = new Map(adv.map((_, glyph) => [codes[glyph] ?? first + glyph, glyph]));
  const space = glyphs.get(SPACE) ?? 0;
  const fallback = glyphs.get(QUESTION_MARK) ?? space;
  return (codePoint) => (codePoint <= SPACE ? space : (glyphs.get(codePoint) ?? fallback));
}

export function tableFont(table: FontTable, exact = false): Font {
  const glyphOf = glyphFinder(table);
  return { advance: (codePoint) => table.adv[glyphOf(codePoint)] ?? 0, exact };
}
