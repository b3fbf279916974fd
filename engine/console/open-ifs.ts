import { Refusal } from "../../protocol/refusal.ts";

const MAX_OPEN = 10;

/** The `if`s that have not met their `endif`. */
export class OpenIfs {
  readonly #open: boolean[] = [];

  /** Whether statements run. */
  get hold(): boolean {
    return !this.#open.includes(false);
  }

  /** An `if` that is itself being skipped is only counted. One whose test fails counts as false. */
  begin(test: () => boolean): void {
    if (this.#open.length >= MAX_OPEN) throw new Refusal(`no more than ${MAX_OPEN} ifs can be open`);
    const skipped = !this.hold;
    const last = this.#open.push(false) - 1;
    this.#open[last] = !skipped && test();
  }

  otherwise(): void {
    this.#open.push(!this.end());
  }

  end(): boolean {
    const held = this.#open.pop();
    if (held === undefined) throw new Refusal("there is no open if");
    return held;
  }
}
