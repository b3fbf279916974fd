import { type Fields, isFields, isList, plainText, toInteger, type Value } from "../layout/index.ts";

/** What a `calls` table says for one call; undefined when it does not have the function. */
export function answerFrom(table: Fields | undefined, name: string, args: readonly Value[]): Value | undefined {
  const answer = table?.get(name);
  if (answer === undefined) return undefined;
  if (isList(answer)) return answer[toInteger(args[0])] ?? null;
  if (!isFields(answer)) return answer;
  const key = args.map(plainText).join(",");
  return answer.get(answer.has(key) ? key : "*") ?? null;
}
