import type { Fields, Value } from "../../layout/index.ts";
import { fromValue, toValue } from "./values.ts";

/** The names a scene's template reads, shared by its actions, the script and the robot. */
export class SceneModel {
  /** The values as they were given, so that a script gets back the very number it stored and not its 32-bit neighbour. */
  readonly #given = new Map<string, unknown>();
  readonly #values = new Map<string, Value>();
  #snapshot: Fields | undefined;
  readonly #onChange: () => void;

  constructor(initial: Readonly<Record<string, unknown>>, onChange: () => void) {
    this.#onChange = onChange;
    for (const [name, given] of Object.entries(initial)) this.set(name, given);
  }

  /** The layout notices a change by identity, so this is a new object after each. */
  get fields(): Fields {
    this.#snapshot ??= new Map(this.#values);
    return this.#snapshot;
  }

  has(name: string): boolean {
    return this.#given.has(name);
  }

  get(name: string): unknown {
    return this.#given.get(name);
  }

  /** A list or an object always counts as changed, since a script may have changed it in place. */
  set(name: string, given: unknown): void {
    const isSame = typeof given !== "object" && this.has(name) && Object.is(given, this.get(name));
    if (!isSame) this.#store(name, given, toValue(given));
  }

  setFromAction(name: string, value: Value): void {
    if (value !== this.#values.get(name)) this.#store(name, fromValue(value), value);
  }

  #store(name: string, given: unknown, value: Value): void {
    this.#given.set(name, given);
    this.#values.set(name, value);
    this.#snapshot = undefined;
    this.#onChange();
  }
}
