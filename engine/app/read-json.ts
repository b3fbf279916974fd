import * as v from "valibot";
import { messageOf, Refusal } from "../../protocol/refusal.ts";

/** Parsed, a longer file of empty objects would not fit in memory. */
const MAX_LENGTH = 8_000_000;

/** Reads one of an app's JSON files. A mistake is a `Refusal` that names the field and what would do. */
export function readJson<Schema extends v.GenericSchema>(schema: Schema, text: string): v.InferOutput<Schema> {
  if (text.length > MAX_LENGTH) throw new Refusal(`it is over the limit of ${MAX_LENGTH} characters`);
  const result = v.safeParse(schema, parseJson(text), { abortEarly: true });
  if (!result.success) throw new Refusal(describeIssue(result.issues[0]));
  return result.output;
}

/** Gives a field the description that the JSON schema and the manual show. */
export function about<Schema extends v.GenericSchema>(description: string, schema: Schema) {
  return v.pipe(schema, v.description(description));
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const lineAt = (_: string, offset: string) => `on line ${text.slice(0, Number(offset)).split("\n").length}`;
    throw new Refusal(`it is not valid JSON: ${messageOf(error).replace(/(?:in JSON )?at position (\d+).*/, lineAt)}`);
  }
}

function describeIssue({ path, expected, received, message }: v.BaseIssue<unknown>): string {
  const field = (path ?? []).map(({ key }) => (typeof key === "number" ? `[${key}]` : `.${key}`)).join("");
  const where = field.slice(1) || "the top level";
  if (expected === "never") return `${where}: there is no such field; expected ${message}`;
  return `${where}: ${received === "undefined" ? "it is missing" : `found ${received}`}; expected ${message}`;
}
