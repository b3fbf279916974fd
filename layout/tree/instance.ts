import type { ComponentClass } from "../component-class.ts";
import { ALWAYS, changedNames, EVERY_NAME, type NameBits } from "../expression/reads.ts";
import type { Owner, Scope } from "../expression/scope.ts";
import type { Library } from "../library.ts";
import type { Budget } from "../limits.ts";
import { EMPTY_SHEET, type Sheet } from "../sheet/sheet.ts";
import type { Place } from "../source.ts";
import type { Handlers, Template } from "../template/template.ts";
import { type Fields, isSameValue, itemsOf, NO_FIELDS, type Value } from "../value/value.ts";
import type { ScreenHooks } from "./extension.ts";

/** What the builds and the instances of one screen share. */
export interface Runtime {
  readonly library: Library;
  readonly hooks: ScreenHooks;
  readonly budget: Budget;
  /** The screen's instances, by class name and key. */
  readonly instances: Map<string, Instance>;
  /** The number of the latest build. */
  build: number;
  /** Whether a hook would now answer differently for any element, so that the next build can reuse none. */
  invalidated: boolean;
  /** Whether an action is running. */
  acting: boolean;
  /** Whether an action has set something that the next build would show. */
  hasNewState: boolean;
}

/** A tag, with the scope in which it was built. */
export interface ScopedTag {
  readonly template: Template;
  readonly scope: InstanceScope;
}

export type InstanceScope = Scope<Instance>;

const STEPS_PER_CALL = 10;

export function runHandlers(handlers: Handlers | undefined, event: string, scope: Scope): void {
  for (const action of handlers?.get(event) ?? []) action.run(scope);
}

/** One use of a class. It shows the values of its last build until the next, whatever its actions set meanwhile. */
export class Instance implements Owner {
  readonly budget: Budget;
  /** The tag that made this instance. The class that the screen shows has none. */
  use: ScopedTag | undefined;
  sheet: Sheet = EMPTY_SHEET;
  /** The number of the last build that included this instance. */
  lastBuild = 0;
  /** This turns false once a build has left the instance out. */
  alive = true;
  /** The names whose values differ between the instance's last two builds. */
  changed: NameBits = ALWAYS;
  /** Whether several tags have this instance's key. Every name then counts as changed in every build. */
  #shared = false;
  #model = NO_FIELDS;
  #props = NO_FIELDS;
  #state = NO_FIELDS;
  #nextState: Map<string, Value> | undefined;
  readonly #runtime: Runtime;

  constructor(
    readonly componentClass: ComponentClass,
    runtime: Runtime,
  ) {
    this.#runtime = runtime;
    this.budget = runtime.budget;
  }

  enter(sheet: Sheet, props: Fields, use: ScopedTag | undefined): void {
    const { build } = this.#runtime;
    this.#shared ||= this.lastBuild === build;
    this.lastBuild = build;
    this.sheet = sheet;
    this.use = use;
    const state = this.#nextState ?? this.#state;
    this.changed =
      ALWAYS |
      this.componentClass.changesSince(this.#model) |
      changedNames(this.#props, props) |
      changedNames(this.#state, state);
    if (this.#shared) this.changed = EVERY_NAME;
    this.#model = this.componentClass.model;
    this.#props = props;
    this.#state = state;
    this.#nextState = undefined;
  }

  read(name: string): Value | undefined {
    let value = this.#state.size > 0 ? this.#state.get(name) : undefined;
    if (value === undefined && this.#props.size > 0) value = this.#props.get(name);
    return value === undefined ? this.#model.get(name) : value;
  }

  call(name: string, args: readonly Value[]): Value {
    // A list or an object among the arguments may be written out as text.
    this.budget.spend(
      args.reduce((steps: number, arg) => steps + STEPS_PER_CALL * itemsOf(arg).length, STEPS_PER_CALL),
    );
    return this.#runtime.hooks.call(this.componentClass.name, name, args, this.#runtime.acting);
  }

  set(name: string, value: Value): void {
    if (this.#runtime.hooks.set?.(this.componentClass.name, name, value, this.use === undefined)) return;
    if (isSameValue((this.#nextState ?? this.#state).get(name), value)) return;
    this.#nextState = (this.#nextState ?? new Map(this.#state)).set(name, value);
    this.#runtime.hasNewState = true;
  }

  /** Runs the handler on this instance's own tag. An event does not bubble any further. */
  emit(name: string): void {
    this.#runtime.hooks.emit?.(name);
    if (this.use) runHandlers(this.use.template.handlers, name, this.use.scope);
  }

  complain(message: string, at: Place): void {
    this.#runtime.library.options.report({ message, at });
  }
}
