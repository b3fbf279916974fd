import type { Fields, Value } from "../../layout/index.ts";
import { fromValue, toValue } from "../view/values.ts";

/** The names a scene's template reads, shared by its actions, the script and the robot. */
export class SceneModel {
  /** As they were given, so that a script gets back the very number it stored and not its 32-bit neighbour. */
  private readonly given = new Map<string, unknown>();
  private readonly values = new Map<string, Value>();
  private snapshot: Fields | undefined;

  constructor(
    initial: Readonly<Record<string, unknown>>,
    private readonly onChange: () => void,
  ) {
    for (const [name, given] of Object.entries(initial)) this.set(name, given);
  }

  /** A new object after each change, as the layout wants. */
  get fields(): Fields {
    this.snapshot ??= new Map(this.values);
    return this.snapshot;
  }

  has(name: string): boolean {
    return this.given.has(name);
  }

  get(name: string): unknown {
    return this.given.get(name);
  }

  /** A list or an object always counts as changed, since a script may have changed it in place. */
  set(name: string, given: unknown): void {
    const isSame = typeof given !== "object" && this.has(name) && Object.is(given, this.get(name));
    if (!isSame) this.store(name, given, toValue(given));
  }

  setFromAction(name: string, value: Value): void {
    if (value !== this.values.get(name)) this.store(name, fromValue(value), value);
  }

  private store(name: string, given: unknown, value: Value): void {
    this.given.set(name, given);
    this.values.set(name, value);
    this.snapshot = undefined;
    this.onChange();
  }
}
