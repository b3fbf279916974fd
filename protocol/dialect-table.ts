export type ProtocolName = "robot" | "ui-preview";

export const DIALECT_NAMES = ["spec", "engine", "latest"] as const;
export type DialectName = (typeof DIALECT_NAMES)[number];
export const DEFAULT_DIALECT: DialectName = "spec";

/** One dialect's side of a difference: the value that the code acts on, and how the manual says it. */
type Side<Value> = readonly [Value, string];

/** One way in which the dialects of a protocol differ. */
export type Difference<Value> = { readonly topic: string } & Readonly<Record<DialectName, Side<Value>>>;

type DialectTable = Record<string, Difference<unknown>>;

/** One side of a table, as the code reads it. */
export type DialectOf<Table extends DialectTable> = { readonly [Row in keyof Table]: Table[Row]["spec"][0] };

/** A place where the real engine departs from its document. The newest engine does the same, unless `latest` is given. */
export function differ<Value>(
  topic: string,
  spec: Side<Value>,
  engine: Side<Value>,
  latest: Side<Value> = engine,
): Difference<Value> {
  return { topic, spec, engine, latest };
}

/** A place where only the newest engine differs: `spec` and `engine` share the side `before`. */
export function changed<Value>(topic: string, before: Side<Value>, latest: Side<Value>): Difference<Value> {
  return differ(topic, before, before, latest);
}

export function sideOf<Table extends DialectTable>(table: Table, name: DialectName): DialectOf<Table> {
  return Object.fromEntries(Object.entries(table).map(([row, sides]) => [row, sides[name][0]])) as DialectOf<Table>;
}
