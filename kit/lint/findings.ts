import { excerpt } from "../../client/errors.ts";
import type { Finding, Rule } from "./rule.ts";

export const MAX_FINDINGS = 1000;
const MAX_FINDING_CHARACTERS = 500;

interface FindingsOptions {
  /** The rules that are turned off. */
  readonly allowed: readonly string[];
  onNew(finding: Finding): void;
  onWithdrawn(finding: Finding): void;
}

/** What lint has found in one run. A mistake that is made in a loop is one finding. */
export class Findings {
  readonly #byText = new Map<string, Finding>();
  readonly #options: FindingsOptions;

  constructor(options: FindingsOptions) {
    this.#options = options;
  }

  get all(): Finding[] {
    return [...this.#byText.values()];
  }

  /** Starts each rule afresh. */
  watch<Watcher, Context>(rules: readonly Rule<Watcher, Context>[], context: Context): Watcher[] {
    return rules.map((rule) => rule.watch((message) => this.add(rule.name, message), context));
  }

  /** Returns the function that withdraws the finding. */
  add(rule: string, fullMessage: string): () => void {
    const message = fullMessage.length > MAX_FINDING_CHARACTERS ? excerpt(fullMessage) : fullMessage;
    const [text, finding] = [`${rule} ${message}`, { rule, message }];
    if (!this.#options.allowed.includes(rule) && !this.#byText.has(text) && this.#byText.size < MAX_FINDINGS) {
      this.#byText.set(text, finding);
      this.#options.onNew(finding);
    }
    return () => {
      if (this.#byText.delete(text)) this.#options.onWithdrawn(finding);
    };
  }

  clear(): void {
    this.#byText.clear();
  }
}
