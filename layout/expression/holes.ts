import { checkTextLength } from "../limits.ts";
import type { Compilation } from "../problem.ts";
import type { Place } from "../source.ts";
import { sentenceText } from "../value/as-text.ts";
import type { Value } from "../value/value.ts";
import { ExpressionParser } from "./expression.ts";
import type { Evaluate } from "./operations.ts";
import { type NameBits, readsOf } from "./reads.ts";
import { Scanner } from "./scanner.ts";

/** A compiled text, attribute or style value. */
export interface CompiledValue {
  readonly evaluate: Evaluate;
  /** The value, if it is a literal. */
  readonly constant: Value | undefined;
  readonly reads: NameBits;
}

const NUMBER_LIKE = /^(?=.)-?[\d.]*$/;

function constantValue(constant: Value): CompiledValue {
  return { evaluate: () => constant, constant, reads: 0 };
}

/** Compiles an attribute or a style value. Digits and points make a number, and anything else is text with holes. */
export function compileValue(text: string, at: Place, compilation: Compilation): CompiledValue {
  if (/^\d+$/.test(text)) return constantValue(Number(text) | 0);
  return NUMBER_LIKE.test(text) ? compileExpression(text, at, compilation) : compileText(text, at, compilation);
}

/** Compiles text that starts at `at`. A text that is exactly one hole keeps its value's type; any other is a string. */
export function compileText(text: string, at: Place, compilation: Compilation): CompiledValue {
  if (!text.includes("{")) return constantValue(text);
  // Entities and white space have changed the text's offsets, so each hole is found again in the source.
  let offset = at.offset - 1;
  const pieces = Array.from(text.matchAll(/\{([^}]*)\}?|[^{]+/g), ([words, hole]) => {
    if (hole === undefined) return constantValue(words);
    compilation.pieces.add();
    offset = Math.max(at.source.text.indexOf("{", offset + 1), offset);
    return compileExpression(hole, at.source.at(Math.max(offset, at.offset)), compilation);
  });
  if (pieces[0] && pieces.length === 1) return pieces[0];
  return {
    constant: undefined,
    reads: readsOf(pieces),
    evaluate: (scope) => {
      let sentence = "";
      for (const piece of pieces) sentence += sentenceText(piece.evaluate(scope));
      checkTextLength(sentence.length);
      scope.owner.budget.spend(sentence.length);
      return sentence;
    },
  };
}

/** What was parsed before a syntax error is kept and used. */
function compileExpression(text: string, at: Place, compilation: Compilation): CompiledValue {
  const scanner = new Scanner(text, compilation.pieces);
  const parser = new ExpressionParser(scanner, at);
  const evaluate = parser.expression();
  if (!scanner.ended) scanner.expected("the end");
  if (scanner.error !== undefined) compilation.complain(scanner.error, at);
  return { evaluate, constant: parser.literalOf(evaluate), reads: parser.reads };
}
