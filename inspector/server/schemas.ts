type Schema = Readonly<Record<string, unknown>>;

/** A query's values are text, and nothing is converted: `"5"` in a body is a mistake. */
export const FORMATS = { "whole number": /^\d{1,15}$/, number: /^-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i };

export const TEXT = { type: "string" };
export const FLAG = { type: "boolean" };
export const QUERY_COUNT = { type: "string", format: "whole number" };
export const QUERY_NUMBER = { type: "string", format: "number" };

export function integer(minimum: number, maximum: number): Schema {
  return { type: "integer", minimum, maximum };
}

export function listOf(items: Schema): Schema {
  return { type: "array", items };
}

/** Accepts an object with these fields. A misspelt field is refused, not passed over. */
export function fields(required: Record<string, Schema>, optional: Record<string, Schema> = {}): Schema {
  return {
    type: "object",
    properties: { ...required, ...optional },
    required: Object.keys(required),
    additionalProperties: false,
  };
}

/** Accepts one of several objects, which are told apart by `kind`. */
export function kinds(table: Record<string, Record<string, Schema>>): Schema {
  const byKind = Object.entries(table).map(([kind, own]) => fields({ kind: { const: kind }, ...own }));
  return {
    // This is checked in two steps, so that a wrong `kind` is answered with the right ones.
    allOf: [
      { type: "object", required: ["kind"], properties: { kind: { enum: Object.keys(table) } } },
      { type: "object", discriminator: { propertyName: "kind" }, oneOf: byKind },
    ],
  };
}
