import type { Budget } from "../limits.ts";
import type { Place } from "../source.ts";
import { type Fields, isSameValue, type Value } from "../value/value.ts";
import { bitOf, type NameBits } from "./reads.ts";

/** What an expression or an action needs of the component instance whose template holds it. */
export interface Owner {
  readonly budget: Budget;
  read(name: string): Value | undefined;
  call(name: string, args: readonly Value[]): Value;
  set(name: string, value: Value): void;
  emit(name: string): void;
  complain(message: string, at: Place): void;
}

interface Binding {
  readonly name: string;
  readonly value: Value;
  readonly outer: Binding | undefined;
  /** The length of the chain that starts here. */
  readonly size: number;
}

/** A search through more bindings than this counts against the frame's budget. */
const FREE_BINDINGS = 32;

function bind(name: string, value: Value, outer: Binding | undefined): Binding {
  return { name, value, outer, size: (outer?.size ?? 0) + 1 };
}

/** The names visible at one place in a template. */
export class Scope<Holder extends Owner = Owner> {
  /** The names from `<provide>`. They reach into components, and hide their props and model. */
  readonly #provided: Binding | undefined;
  /** The names from `<each>` and `<let>`, and an action's `event`. */
  readonly #locals: Binding | undefined;

  constructor(
    readonly owner: Holder,
    provided?: Binding,
    locals?: Binding,
  ) {
    this.#provided = provided;
    this.#locals = locals;
  }

  read(name: string): Value | undefined {
    this.#chargeForSearch();
    for (let binding = this.#locals; binding; binding = binding.outer) if (binding.name === name) return binding.value;
    for (let binding = this.#provided; binding; binding = binding.outer)
      if (binding.name === name) return binding.value;
    return this.owner.read(name);
  }

  /** Whether two scopes of one owner bind these names to the same values. The owner's own names are not compared. */
  agreesWith(other: Scope, names: NameBits): boolean {
    this.#chargeForSearch();
    return (
      this.owner === other.owner &&
      agree(this.#locals, other.#locals, names) &&
      agree(this.#provided, other.#provided, names)
    );
  }

  with(name: string, value: Value): Scope<Holder> {
    return new Scope(this.owner, this.#provided, bind(name, value, this.#locals));
  }

  providing(fields: Fields): Scope<Holder> {
    let provided = this.#provided;
    for (const [name, value] of fields) provided = bind(name, value, provided);
    return new Scope(this.owner, provided, this.#locals);
  }

  /** Gives the scope inside a component that is used here. */
  inside(component: Holder): Scope<Holder> {
    return new Scope(component, this.#provided);
  }

  #chargeForSearch(): void {
    const size = (this.#locals?.size ?? 0) + (this.#provided?.size ?? 0);
    if (size > FREE_BINDINGS) this.owner.budget.spend(size);
  }
}

function agree(first: Binding | undefined, second: Binding | undefined, names: NameBits): boolean {
  for (let a = first, b = second; a !== b; a = a.outer, b = b.outer) {
    if (!a || !b || a.name !== b.name) return false;
    if (!isSameValue(a.value, b.value) && bitOf(a.name) & names) return false;
  }
  return true;
}
