import { tokenize, tokenTypes } from "css-tree/tokenizer";
import { LimitExceeded, MAX_NESTING, nestingMessage, type PieceCounter } from "../limits.ts";
import { ERASED } from "../source.ts";

/** A rule or an at-rule, as offsets into its stylesheet. */
export interface SheetItem {
  /** `@import`, `@media` or `@keyframes`. It is empty for any other item. */
  readonly keyword: string;
  readonly start: number;
  /** Where the item's `{` is, if it has one. */
  brace: number | undefined;
  /** Where the `}` or `;` that ends the item is. It is undefined if the stylesheet ends first. */
  end: number | undefined;
  /** The items in the block of an `@media` or an `@keyframes`. */
  readonly items: SheetItem[];
}

const KEYWORDS = ["@import", "@media", "@keyframes"];
const { AtKeyword, LeftCurlyBracket, RightCurlyBracket, Semicolon, WhiteSpace } = tokenTypes;

/** Cuts a stylesheet, whose comments have been erased, into its items. A block ends at the brace that balances it. */
export function itemsIn(text: string, pieces: PieceCounter): SheetItem[] {
  const outermost: SheetItem[] = [];
  const openAtRules: SheetItem[] = [];
  let item: SheetItem | undefined;
  let depth = 0;
  const finish = (finished: SheetItem | undefined, end: number): void => {
    if (finished) finished.end = end;
    item = undefined;
  };
  // LSS has no strings, escapes or `url()` tokens, so the characters that would start one are hidden from css-tree.
  tokenize(text.replace(/["'(\\]/g, ".").replaceAll(ERASED, " "), (type, start, end) => {
    if (type === WhiteSpace) return;
    if (type === RightCurlyBracket && depth === 0 && openAtRules.length > 0) {
      finish(item, start);
      return finish(openAtRules.pop(), start);
    }
    if (!item) {
      const word = type === AtKeyword ? text.slice(start, end) : "";
      item = { keyword: KEYWORDS.includes(word) ? word : "", start, brace: undefined, end: undefined, items: [] };
      (openAtRules.at(-1)?.items ?? outermost).push(item);
      pieces.add();
    }
    if (item.keyword === "@import") {
      if (type === Semicolon) finish(item, start);
    } else if (type === LeftCurlyBracket) {
      item.brace ??= start;
      if (item.keyword === "") depth++;
      else if (openAtRules.push(item) <= MAX_NESTING) item = undefined;
      else throw new LimitExceeded(nestingMessage("the stylesheet's braces are"));
    } else if (type === RightCurlyBracket && depth > 0 && --depth === 0) finish(item, start);
  });
  return outermost;
}

export function isFinished({ keyword, brace, end }: SheetItem): boolean {
  return end !== undefined && (brace !== undefined || keyword === "@import");
}
