import { checkCount, checkTextLength, MAX_RULES } from "../limits.ts";
import type { Compilation } from "../problem.ts";
import { ERASED, type Place, type Source } from "../source.ts";
import { type DeclarationBlock, indentOf, readDeclarations, withoutErased } from "../style/declarations.ts";
import { urlOf } from "../style/url.ts";
import { expectedMessage, tidy } from "../value/strings.ts";
import { isFinished, itemsIn, type SheetItem } from "./items.ts";
import { type Keyframes, stopPosition } from "./keyframes.ts";
import { type MediaCondition, readMediaCondition } from "./media.ts";
import { readSelector, type Selector } from "./selector.ts";

/** One selector of a rule's list, with the rule's declarations. */
export interface StyleRule {
  readonly selector: Selector;
  readonly block: DeclarationBlock;
  readonly media: MediaCondition | undefined;
  readonly at: Place;
  /** Where the selector list begins. */
  readonly listAt: Place;
}

/** What one LSS text holds, before its imports are followed. */
export interface Lss {
  readonly imports: { readonly path: string; readonly at: Place }[];
  readonly rules: StyleRule[];
  readonly keyframes: Map<string, Keyframes>;
}

const BOM_OR_COMMENT = /^\uFEFF|\/\*.*?(\*\/|$)/gs;

export function readLss(source: Source, compilation: Compilation): Lss {
  checkTextLength(source.text.length);
  const lss: Lss = { imports: [], rules: [], keyframes: new Map() };
  const text = source.text.replace(BOM_OR_COMMENT, (comment) => comment.replace(/[^\n]/g, ERASED));
  readItems(itemsIn(text, compilation.pieces), text, undefined);
  return lss;

  /** An item whose end never comes is still used. `whole` is the text of the sheet or block that holds the items. */
  function readItems(items: readonly SheetItem[], whole: string, media: MediaCondition | undefined): void {
    for (const item of items) {
      if (item.keyword === "") readRule(item, media);
      else if (item.keyword === "@import")
        lss.imports.push({ path: urlOf(argumentOf(item)), at: source.at(item.start) });
      else if (item.keyword === "@media") readItems(item.items, blockOf(item), readMediaCondition(argumentOf(item)));
      else if (!lss.keyframes.has(argumentOf(item))) lss.keyframes.set(argumentOf(item), readStops(item));
      if (isFinished(item)) continue;
      const quoted = withoutErased(whole);
      compilation.complain(expectedMessage("a closing brace", quoted, quoted.length), source.at(item.start));
    }
  }

  function readRule(rule: SheetItem, media: MediaCondition | undefined): void {
    const listAt = source.at(rule.start);
    const block = readBlock(rule);
    for (const { 0: written, index } of preludeOf(rule).matchAll(/[^,]+/g)) {
      const at = source.at(rule.start + index + indentOf(written));
      const tidied = tidy(withoutErased(written));
      const selector = tidied === "" ? undefined : readSelector(tidied, at, compilation);
      if (selector) checkCount(lss.rules.push({ selector, block, media, at, listAt }), MAX_RULES, "rules");
    }
  }

  function readStops({ items }: SheetItem): Keyframes {
    compilation.pieces.add(items.length);
    return items
      .filter(({ keyword, brace }) => keyword === "" && brace !== undefined)
      .map((stop) => ({ position: stopPosition(argumentOf(stop)), block: readBlock(stop) }))
      .sort((a, b) => a.position - b.position);
  }

  function readBlock(item: SheetItem): DeclarationBlock {
    return readDeclarations(blockOf(item), source.at((item.brace ?? item.start) + 1), compilation);
  }

  function preludeOf({ keyword, start, brace, end }: SheetItem): string {
    return text.slice(start + keyword.length, brace ?? end);
  }

  function argumentOf(item: SheetItem): string {
    return tidy(withoutErased(preludeOf(item)));
  }

  function blockOf({ brace, end }: SheetItem): string {
    return brace === undefined ? "" : text.slice(brace + 1, end);
  }
}
