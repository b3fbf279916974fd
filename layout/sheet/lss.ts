import type { Atrule, Block, CssNode, Raw, Rule, StyleSheet } from "css-tree";
import parse from "css-tree/parser";
import { checkTextLength, LimitExceeded, MAX_NESTING, nestingMessage } from "../limits.ts";
import type { Complain } from "../problem.ts";
import type { Place, Source } from "../source.ts";
import { type DeclarationBlock, ERASED, indentOf, readDeclarations, withoutErased } from "../style/declarations.ts";
import { urlOf } from "../style/url.ts";
import { expectedMessage, tidy } from "../value/strings.ts";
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
  readonly #lss: Lss = { imports: [], rules: [], keyframes: new Map() };
  /** The source with its comments erased. */
  readonly #text: string;
  readonly #source: Source;
  readonly #complain: Complain;

  constructor(source: Source, complain: Complain) {
    this.#source = source;
    this.#complain = complain;
    this.#text = source.text.replace(/^\uFEFF|\/\*[\s\S]*?(\*\/|$)/g, (comment) => comment.replace(/[^\n]/g, ERASED));
  }

  read(): Lss {
    const options = { positions: true, parseValue: false, parseRulePrelude: false, parseAtrulePrelude: false };
    const sheet = parse(skeletonOf(this.#text), options) as StyleSheet;
    this.#readItems(sheet.children.toArray(), this.#text, undefined);
    return this.#lss;
  }

  /** An item whose end never comes is still used. `text` is that of the sheet or the `@media` block that holds them. */
  #readItems(items: readonly CssNode[], text: string, media: MediaCondition | undefined): void {
    for (const item of items) {
      if (item.type === "Atrule") this.#readAtRule(item);
      else if (item.type === "Rule" || item.type === "Raw") this.#readRule(item, media);
    }
    const last = items.at(-1);
    if (!last || this.#isFinished(last)) return;
    const whole = withoutErased(text);
    this.#complain(expectedMessage("a closing brace", whole, whole.length), this.#placeOf(last));
  }

  #isFinished(item: CssNode): boolean {
    if (item.type !== "Rule" && item.type !== "Atrule") return false;
    return item.block ? isBalanced(this.#textOf(item.block)) : this.#textOf(item).endsWith(";");
  }

  #insideOf(block: Block): string {
    const text = this.#textOf(block);
    return text.slice(1, isBalanced(text) ? -1 : undefined);
  }

  #readAtRule(rule: Atrule): void {
    const prelude = rule.prelude ? tidy(withoutErased(this.#textOf(rule.prelude))) : "";
    const items = rule.block?.children.toArray() ?? [];
    if (rule.name === "import") this.#lss.imports.push({ path: urlOf(prelude), at: this.#placeOf(rule) });
    else if (rule.name === "media") {
      this.#readItems(items, rule.block ? this.#insideOf(rule.block) : "", readMediaCondition(prelude));
    } else if (!this.#lss.keyframes.has(prelude)) {
      const stops = items
        .filter((item) => item.type === "Rule")
        .map((stop) => ({
          position: stopPosition(tidy(withoutErased(this.#textOf(stop.prelude)))),
          block: this.#readBlock(stop.block),
        }));
      this.#lss.keyframes.set(
        prelude,
        stops.sort((a, b) => a.position - b.position),
      );
    }
  }

  #readRule(rule: Rule | Raw, media: MediaCondition | undefined): void {
    const listAt = this.#placeOf(rule);
    const block = rule.type === "Rule" ? this.#readBlock(rule.block) : readDeclarations("", listAt, this.#complain);
    let offset = listAt.offset;
    for (const written of this.#textOf(rule.type === "Rule" ? rule.prelude : rule).split(",")) {
      const at = this.#source.at(offset + indentOf(written));
      offset += written.length + 1;
      const text = tidy(withoutErased(written));
      const selector = text === "" ? undefined : readSelector(text, at, this.#complain);
      if (selector) this.#lss.rules.push({ selector, block, media, at, listAt });
    }
  }

  #readBlock(block: Block): DeclarationBlock {
    return readDeclarations(this.#insideOf(block), this.#source.at(this.#placeOf(block).offset + 1), this.#complain);
  }

  #placeOf(node: CssNode): Place {
    return this.#source.at(node.loc?.start.offset ?? 0);
  }

  #textOf(node: CssNode): string {
    return this.#text.slice(node.loc?.start.offset, node.loc?.end.offset);
  }
}

function isBalanced(block: string): boolean {
  return block.split("{").length === block.split("}").length;
}

/**
 * LSS knows nothing of quotes, brackets or escapes, and has three at-rules. So css-tree is shown only what structures
 * an LSS sheet, at the same offsets, and the pieces it finds are read from the text itself.
 */
function skeletonOf(text: string): string {
  const pieces: string[] = [];
  let done = 0;
  let depth = 0;
  let holdsItems = false;
  /** The depth of the block of declarations being passed over. */
  let declarations: number | undefined;
  const keepUpTo = (end: number): void => {
    const piece = text.slice(done, end);
    pieces.push(declarations === undefined ? piece.replace(NOT_STRUCTURE, standIn) : " ".repeat(piece.length));
    done = end;
  };
  for (const { 0: mark, index } of text.matchAll(/[{}]|@media|@keyframes/g)) {
    if (mark === "{") {
      if (++depth > MAX_NESTING) throw new LimitExceeded(nestingMessage("the stylesheet's braces are"));
      keepUpTo(index + 1);
      if (!holdsItems) declarations ??= depth;
    } else if (mark === "}" && depth > 0) {
      keepUpTo(index);
      if (depth-- === declarations) declarations = undefined;
    } else if (mark === "}") {
      keepUpTo(index);
      pieces.push("_");
      done++;
    }
    holdsItems = mark.startsWith("@");
  }
  keepUpTo(text.length);
  return pieces.join("");
}

const NOT_STRUCTURE = /@(?:import|keyframes|media)(?![\w-])|[^\w \t\r\n;{}]/g;

/** A full stop means nothing to css-tree here, and still ends a name, as the quote in `@import"a.lss"` must. */
function standIn(mark: string): string {
  if (mark.length > 1) return mark;
  return mark === ERASED ? " " : mark === "-" ? "_" : ".";
}
