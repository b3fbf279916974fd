import type { Compilation } from "../problem.ts";
import type { Place } from "../source.ts";
import { ExpressionParser } from "./expression.ts";
import type { NameBits } from "./reads.ts";
import { Scanner } from "./scanner.ts";
import type { Scope } from "./scope.ts";

type Statement = (scope: Scope) => void;

export interface Action {
  readonly run: Statement;
  readonly reads: NameBits;
}

/** `set` or `emit` before a bracket is an ordinary call. */
const KEYWORD = /(set|emit)\b(?![ \t\r\n]*\()/y;

/** A statement costs this much on top of its length, because it may write an event. */
const STEPS_PER_STATEMENT = 200;

/** `click` is another spelling of `press`. */
export function eventName(written: string): string {
  return written === "click" ? "press" : written;
}

/** Compiles the statements of an `on-…` attribute. */
export function compileAction(text: string, at: Place, compilation: Compilation): Action {
  compilation.pieces.add();
  const scanner = new Scanner(text, compilation.pieces);
  const parser = new ExpressionParser(scanner, at);
  const statements: Statement[] = [];
  while (!scanner.ended) {
    statements.push(statement(scanner, parser));
    if (!scanner.ended) scanner.require(";", "';' or the end");
  }
  if (scanner.error !== undefined) compilation.complain(scanner.error, at);
  const run: Statement = (scope) => {
    scope.owner.budget.spend(text.length + statements.length * STEPS_PER_STATEMENT);
    for (const each of statements) each(scope);
  };
  return { run, reads: parser.reads };
}

function statement(scanner: Scanner, parser: ExpressionParser): Statement {
  const keyword = scanner.match(KEYWORD);
  if (!keyword) return parser.expression();
  const name = scanner.name();
  if (keyword === "emit") return (scope) => scope.owner.emit(eventName(name));
  scanner.require("=");
  const value = parser.expression();
  return (scope) => scope.owner.set(name, value(scope));
}
