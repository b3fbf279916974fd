import type { Atrule, Block, CssNode, Rule, StyleSheet } from "css-tree";
import parse from "css-tree/parser";
import { checkTextLength, LimitExceeded, MAX_NESTING, nestingMessage } from "../limits.ts";
import type { Complain } from "../problem.ts";
import type { Place, Source } from "../source.ts";
import { expectedMessage, tidy } from "../value/strings.ts";
import { type DeclarationBlock, ERASED, indentOf, readDeclarations, withoutErased } from "./declarations.ts";
import { type Keyframes, stopPosition } from "./keyframes.ts";
import { type MediaCondition, readMediaCondition } from "./media.ts";
import { readSelector, type Selector } from "./selector.ts";
import { urlOf } from "./url.ts";

/** One selector of a rule's list, with the rule's declarations. */
export interface StyleRule {
  readonly selector: Selector;
  readonly block: DeclarationBlock;
  readonly media: MediaCondition | undefined;
  readonly at: Place;
  /** Where the selector list begins. */
  readonly listAt: Place;
}

/** What one LSS text says, its imports not yet followed. */
export interface Lss {
  readonly imports: { readonly path: string; readonly at: Place }[];
  readonly rules: StyleRule[];
  readonly keyframes: Map<string, Keyframes>;
}

export function readLss(source: Source, complain: Complain): Lss {
  checkTextLength(source.text.length);
  return new LssReader(source, complain).read();
}

class LssReader {
  private readonly lss: Lss = { imports: [], rules: [], keyframes: new Map() };
  /** The source with its comments erased. */
  private readonly text: string;

  constructor(
    private readonly source: Source,
    private readonly complain: Complain,
  ) {
    this.text = source.text.replace(/^\uFEFF|\/\*[\s\S]*?(\*\/|$)/g, (comment) => comment.replace(/[^\n]/g, ERASED));
  }

  read(): Lss {
    const options = { positions: true, parseValue: false, parseRulePrelude: false, parseAtrulePrelude: false };
    const { skeleton, finished } = skeletonOf(this.text);
    const sheet = parse(skeleton, options) as StyleSheet;
    for (const item of sheet.children) this.readItem(item, undefined);
    const { last } = sheet.children;
    if (last && (!finished || last.type === "Raw")) {
      const whole = withoutErased(this.text);
      this.complain(expectedMessage("a closing brace", whole, whole.length), this.placeOf(last));
    }
    return this.lss;
  }

  private readItem(item: CssNode, media: MediaCondition | undefined): void {
    if (item.type === "Rule") this.readRule(item, media);
    else if (item.type === "Atrule") this.readAtRule(item);
  }

  private readAtRule(rule: Atrule): void {
    const prelude = rule.prelude ? tidy(withoutErased(this.textOf(rule.prelude))) : "";
    const items = rule.block?.children.toArray() ?? [];
    if (rule.name === "import") this.lss.imports.push({ path: urlOf(prelude), at: this.placeOf(rule) });
    else if (rule.name === "media") {
      const media = readMediaCondition(prelude);
      for (const item of items) this.readItem(item, media);
    } else if (!this.lss.keyframes.has(prelude)) {
      const stops = items
        .filter((item) => item.type === "Rule")
        .map((stop) => ({
          position: stopPosition(tidy(withoutErased(this.textOf(stop.prelude)))),
          block: this.readBlock(stop.block),
        }));
      this.lss.keyframes.set(
        prelude,
        stops.sort((a, b) => a.position - b.position),
      );
    }
  }

  private readRule(rule: Rule, media: MediaCondition | undefined): void {
    const listAt = this.placeOf(rule);
    const block = this.readBlock(rule.block);
    let offset = listAt.offset;
    for (const written of this.textOf(rule.prelude).split(",")) {
      const at = this.source.at(offset + indentOf(written));
      offset += written.length + 1;
      const text = tidy(withoutErased(written));
      const selector = text === "" ? undefined : readSelector(text, at, this.complain);
      if (selector) this.lss.rules.push({ selector, block, media, at, listAt });
    }
  }

  private readBlock(block: Block): DeclarationBlock {
    const inside = this.textOf(block).slice(1).replace(/\}$/, "");
    return readDeclarations(inside, this.source.at(this.placeOf(block).offset + 1), this.complain);
  }

  private placeOf(node: CssNode): Place {
    return this.source.at(node.loc?.start.offset ?? 0);
  }

  private textOf(node: CssNode): string {
    return this.text.slice(node.loc?.start.offset, node.loc?.end.offset);
  }
}

/**
 * LSS knows nothing of quotes, brackets or escapes, and has three at-rules. So css-tree is shown only what structures
 * an LSS sheet, at the same offsets, and the pieces it finds are read from the text itself.
 */
function skeletonOf(text: string): { skeleton: string; finished: boolean } {
  let depth = 0;
  const skeleton = text.replace(/@(?:import|keyframes|media)(?![\w-])|[^\w \t\r\n:;]/g, (mark) => {
    if (mark === "{" && ++depth > MAX_NESTING) throw new LimitExceeded(nestingMessage("the stylesheet's braces are"));
    if (mark === "}") {
      if (depth === 0) return "_";
      depth--;
      return mark;
    }
    if (mark === "{" || mark.length > 1) return mark;
    // A full stop ends a name, as in `@import"a.lss"`, and means nothing to css-tree here.
    return mark === ERASED ? " " : mark === "-" ? "_" : ".";
  });
  return { skeleton, finished: depth === 0 && /^$|[;}]$/.test(skeleton.trimEnd().slice(-1)) };
}
