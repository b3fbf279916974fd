export const DIALECT_NAMES = ["spec", "engine"] as const;
export type DialectName = (typeof DIALECT_NAMES)[number];
export const DEFAULT_DIALECT: DialectName = "spec";

/** One way in which a real engine departs from its document: on each side, what the code acts on and how the manual says it. */
export interface Difference<Value> {
  readonly topic: string;
  readonly spec: readonly [Value, string];
  readonly engine: readonly [Value, string];
}

type DialectTable = Record<string, Difference<unknown>>;

/** One side of a table, as the code reads it. */
export type DialectOf<Table extends DialectTable> = { readonly [Row in keyof Table]: Table[Row]["spec"][0] };

export function differ<Value>(topic: string, spec: [Value, string], engine: [Value, string]): Difference<Value> {
  return { topic, spec, engine };
}

export function sideOf<Table extends DialectTable>(table: Table, name: DialectName): DialectOf<Table> {
  return Object.fromEntries(Object.entries(table).map(([row, sides]) => [row, sides[name][0]])) as DialectOf<Table>;
}
