import { Refusal } from "../../protocol/refusal.ts";
import type { Dialect } from "../../protocol/robot/dialect.ts";
import { looseInteger, strictInteger } from "../../protocol/robot/numbers.ts";
import type { Space } from "../surface/geometry.ts";

const YES = /^(1|yes|y|true|on)$/i;
const NO = /^(0|no|n|false|off)$/i;

/** A request's parameters, by upper-case name. An empty one is the same as a missing one. */
export class Params {
  readonly #dialect: Dialect;

  constructor(
    readonly all: ReadonlyMap<string, string>,
    dialect: Dialect,
  ) {
    this.#dialect = dialect;
  }

  text(name: string): string {
    return this.all.get(name) ?? "";
  }

  required(name: string): string {
    const text = this.text(name);
    if (!text) throw new Refusal(`${name} parameter required`);
    return text;
  }

  integer(name: string, fallback = 0): number {
    const text = this.text(name);
    if (!text) return fallback;
    if (this.#dialect.readsNumbersLoosely) return looseInteger(text) ?? fallback;
    const value = strictInteger(text);
    if (value === undefined) throw new Refusal(`${name} should be an integer`);
    return value;
  }

  /** Undefined for a value that is neither a yes nor a no. */
  yesOrNo(name: string): boolean | undefined {
    const text = this.text(name);
    if (YES.test(text)) return true;
    return NO.test(text) ? false : undefined;
  }

  /** Whether `X` and `Y` are given. One without the other is refused. */
  hasPoint(): boolean {
    const [x, y] = [this.text("X"), this.text("Y")];
    if (!x !== !y) throw new Refusal("X and Y should be both specified or both omitted");
    return x !== "";
  }

  space(): Space {
    const space = this.text("SPACE").toLowerCase() || "canvas";
    if (space === "canvas" || space === "client") return space;
    throw new Refusal(`unknown SPACE: ${space} (expected canvas or client)`);
  }
}
