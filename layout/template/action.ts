import type { Complain } from "../problem.ts";
import type { Place } from "../source.ts";
import { ExpressionParser } from "./expression.ts";
import { Scanner } from "./scanner.ts";
import type { Scope } from "./scope.ts";

export type Action = (scope: Scope) => void;

/** `set` or `emit` before a bracket is an ordinary call. */
const KEYWORD = /(set|emit)\b(?![ \t\r\n]*\()/y;

/** What running one statement costs beside its length: it may write an event. */
const STEPS_PER_STATEMENT = 200;

/** `click` is another spelling of `press`. */
export function eventName(written: string): string {
  return written === "click" ? "press" : written;
}

/** Compiles the statements of an `on-…` attribute. */
export function compileAction(text: string, at: Place, complain: Complain): Action {
  const scanner = new Scanner(text);
  const statements: Action[] = [];
  while (!scanner.ended) {
    statements.push(statement(scanner, new ExpressionParser(scanner, at)));
    if (!scanner.ended) scanner.require(";", "';' or the end");
  }
  if (scanner.error !== undefined) complain(scanner.error, at);
  return (scope) => {
    scope.owner.budget.spend(text.length + statements.length * STEPS_PER_STATEMENT);
    for (const run of statements) run(scope);
  };
}

function statement(scanner: Scanner, parser: ExpressionParser): Action {
  const keyword = scanner.match(KEYWORD);
  if (!keyword) return parser.expression();
  const name = scanner.name();
  if (keyword === "emit") return (scope) => scope.owner.emit(eventName(name));
  scanner.require("=");
  const value = parser.expression();
  return (scope) => scope.owner.set(name, value(scope));
}
