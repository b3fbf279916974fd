import { inspect } from "node:util";
import { excerpt } from "../../client/errors.ts";

// Plug-ins are mostly written without types, so each of these says what was expected and what came.

export function expected(what: string, given: unknown): never {
  throw new TypeError(`${what}, not ${excerpt(inspect(given, { breakLength: Infinity }))}`);
}

export function fieldsOf(given: unknown, what: string): Record<string, unknown> {
  const isObject = typeof given === "object" && given !== null && !Array.isArray(given);
  return isObject ? (given as Record<string, unknown>) : expected(what, given);
}

/** Neither wire can escape a line break, so one would be read as a further line or request. */
export function oneLineOf(given: unknown, what: string): string {
  return typeof given === "string" && !/[\r\n]/.test(given) ? given : expected(`${what} must be one line`, given);
}

export function listOfLines(given: unknown, what: string): string[] {
  if (!Array.isArray(given)) return expected(`${what} must be a list of lines`, given);
  return Array.from(given, (line) => oneLineOf(line, `each of ${what}`));
}
