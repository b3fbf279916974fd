import { groupBy } from "../../protocol/maps.ts";
import { type Field, type IncomingAnswer, readFields } from "../../protocol/robot/read-answers.ts";
import { isBuiltInCommand, readResult } from "./commands.ts";

const nullForMissing = (_key: string, value: unknown): unknown => value ?? null;

/** An answer as `ask --json` prints it: typed for a built-in command, and as nested fields or lines for any other. */
export function answerAsJson(command: string, answer: IncomingAnswer): string {
  return JSON.stringify(toJson(command, answer), nullForMissing, 2);
}

function toJson(command: string, answer: IncomingAnswer): object {
  if (!answer.ok) return { status: "ERROR", message: answer.message };
  const name = command.toLowerCase();
  if (isBuiltInCommand(name)) return { status: "OK", result: readResult([name], answer) };
  const fields = readFields(answer.lines);
  const isAllFields = countOf(fields) === answer.lines.filter((line) => line.trim()).length;
  return isAllFields ? { status: "OK", result: toObject(fields) } : { status: "OK", body: answer.lines };
}

function countOf(fields: readonly Field[]): number {
  return fields.reduce((count, { children }) => count + 1 + countOf(children), 0);
}

/** A game's own command: values stay text, and a repeated key gives a list. */
function toObject(fields: readonly Field[]): object {
  const contentOf = ({ value, children }: Field) => (children.length > 0 ? { value, ...toObject(children) } : value);
  const byKey = Array.from(
    groupBy(fields, ({ key }) => key),
    ([key, same]) => [key, same.map(contentOf)] as const,
  );
  return Object.fromEntries(byKey.map(([key, values]) => [key, values.length > 1 ? values : values[0]]));
}
