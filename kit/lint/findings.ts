import { excerpt } from "../../client/errors.ts";
import type { Finding, Rule } from "./rule.ts";

export const MAX_FINDINGS = 1000;
const MAX_FINDING_CHARACTERS = 500;

/** What lint has found in one run. A mistake that is made in a loop is one finding. */
export class Findings {
  readonly #byText = new Map<string, Finding>();

  constructor(readonly onNew: (finding: Finding) => void) {}

  get all(): Finding[] {
    return [...this.#byText.values()];
  }

  /** Starts each rule afresh. */
  watch<Watcher, Context>(rules: readonly Rule<Watcher, Context>[], context: Context): Watcher[] {
    return rules.map((rule) => rule.watch((message) => this.add(rule.name, message), context));
  }

  add(rule: string, fullMessage: string): void {
    const message = fullMessage.length > MAX_FINDING_CHARACTERS ? excerpt(fullMessage) : fullMessage;
    const text = `${rule} ${message}`;
    if (this.#byText.has(text) || this.#byText.size >= MAX_FINDINGS) return;
    this.#byText.set(text, { rule, message });
    this.onNew({ rule, message });
  }

  clear(): void {
    this.#byText.clear();
  }
}
