import { Refusal } from "../../protocol/refusal.ts";
import { trim } from "../../protocol/robot/read-requests.ts";
import { Nesting, TOO_LONG } from "../base/nesting.ts";
import type { Services } from "../base/services.ts";
import type { Game } from "../game/game.ts";
import type { Widget } from "../ui/widget.ts";
import { CreationDefaults } from "./create.ts";
import { evaluate } from "./expression.ts";
import { findField } from "./fields.ts";
import { OpenIfs } from "./open-ifs.ts";
import { readBoolean, type Slot, type SlotValue } from "./slot.ts";
import { STATEMENTS } from "./statements.ts";

/** A file can run itself, and a signal can run a file. These bound how deep that goes and how long it takes. */
const MAX_DEPTH = 16;
const MAX_STATEMENTS = 200_000;

const OVER_LIMIT = {
  depth: `files and signals may run one another only ${MAX_DEPTH} deep`,
  count: `one request may run only ${MAX_STATEMENTS} statements`,
  time: TOO_LONG,
};

const MAX_STATEMENT_LENGTH = 1_000_000;
const MAX_VARIABLES = 10_000;
const MAX_NAME_LENGTH = 2000;

/** How much of a statement its failure repeats. */
const QUOTED_LENGTH = 200;

const COMMENT = /^(#|;|\/\/)/;

/** The language of `cmd`. Its variables, its current element and its open `if`s last from one request to the next. */
export class Console {
  readonly conditions = new OpenIfs();
  readonly defaults = new CreationDefaults();
  #current: Widget | undefined;
  #parent: Widget | undefined;
  readonly #variables = new Map<string, Slot>();
  readonly #nesting: Nesting;

  constructor(
    readonly services: Services,
    readonly game: Game,
  ) {
    this.#nesting = new Nesting({ depth: MAX_DEPTH, count: MAX_STATEMENTS }, services.adapters.cpuMs);
  }

  /** The element whose fields need no name in front. */
  get current(): Widget | undefined {
    return this.game.widgets.findAgain(this.#current);
  }

  set current(widget: Widget | undefined) {
    this.#current = widget;
  }

  /** Where `Create` puts elements. */
  get parent(): Widget | undefined {
    return this.game.widgets.findAgain(this.#parent);
  }

  set parent(widget: Widget) {
    this.#parent = widget;
  }

  /** Runs every statement of every line, whatever fails. Failures are logged, and the first is returned. */
  run(text: string): string | undefined {
    this.game.start();
    return this.#nesting.inside(() => {
      let firstFailure: string | undefined;
      for (const statement of statementsOf(text)) {
        const limit = this.#nesting.next();
        if (limit) return OVER_LIMIT[limit];
        const failure = this.game.updates.holdLayout(() => this.#attempt(statement));
        firstFailure ??= failure;
      }
      return firstFailure;
    });
  }

  get currentOrRefuse(): Widget {
    if (!this.current) throw new Refusal("there is no current element: choose one with `use Name`");
    return this.current;
  }

  evaluate(expression: string): number {
    return evaluate(expression, (name) => {
      const value = readBoolean(name) ?? this.slot(name).get();
      if (typeof value === "string") throw new Refusal(`${name} is a text, not a number`);
      return Number(value);
    });
  }

  declare(name: string, slot: Slot): void {
    const key = name.toLowerCase();
    if (key.length > MAX_NAME_LENGTH)
      throw new Refusal(`a variable's name is limited to ${MAX_NAME_LENGTH} characters`);
    if (this.#variables.size >= MAX_VARIABLES && !this.#variables.has(key)) {
      throw new Refusal(`variables are limited to ${MAX_VARIABLES}`);
    }
    this.#variables.set(key, slot);
  }

  /** A variable, a field of the current element, `Name.field`, or a plain value of a scene's model. */
  slot(path: string): Slot {
    const { current } = this;
    const slot = this.#variables.get(path.toLowerCase()) ?? (current && findField(current, path, this.game.widgets));
    return slot ?? (path.includes(".") ? this.#field(path) : this.#modelValue(path));
  }

  #attempt(statement: string): string | undefined {
    try {
      if (statement.length > MAX_STATEMENT_LENGTH) {
        throw new Refusal(`a statement is limited to ${MAX_STATEMENT_LENGTH} characters`);
      }
      for (const { pattern, run, branches } of STATEMENTS) {
        const match = pattern.exec(statement);
        if (!match) continue;
        if (branches || this.conditions.hold) run(this, ...match.slice(1).map((part = "") => part));
        break;
      }
      return undefined;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const failure = `${statement.slice(0, QUOTED_LENGTH)}: ${error.message}`;
      this.services.log.write(failure);
      return failure;
    }
  }

  /** An element's name may itself hold dots, so each of the first few is tried as the end of the name. */
  #field(path: string): Slot {
    const parts = path.split(".");
    for (let count = 1; count < Math.min(parts.length, MAX_DEPTH); count++) {
      const widget = this.game.widgets.find(parts.slice(0, count).join("."));
      if (!widget) continue;
      const fieldPath = parts.slice(count).join(".");
      const slot = findField(widget, fieldPath, this.game.widgets);
      if (!slot) throw new Refusal(`${widget.name} has no field ${fieldPath}`);
      return slot;
    }
    throw new Refusal(`element not found: ${parts[0]}`);
  }

  #modelValue(name: string): Slot {
    const model = this.game.scenes.find((scene) => scene.model.has(name))?.model;
    const value = model?.get(name);
    if (!model || !isSlotValue(value)) throw new Refusal(`unknown variable: ${name}`);
    return { get: () => value, set: (next) => model.set(name, next) };
  }
}

function isSlotValue(value: unknown): value is SlotValue {
  return ["string", "number", "boolean"].includes(typeof value);
}

/** Cuts each line at every `;` outside double quotes. */
function* statementsOf(text: string): Generator<string> {
  for (const [untrimmed] of text.matchAll(/[^\r\n]+/g)) {
    const line = trim(untrimmed);
    if (COMMENT.test(line)) continue;
    let [start, quoted] = [0, false];
    for (const { 0: mark, index } of `${line};`.matchAll(/[";]/g)) {
      if (mark === '"') quoted = !quoted;
      else if (!quoted || index === line.length) {
        const statement = trim(line.slice(start, index));
        if (statement) yield statement;
        start = index + 1;
      }
    }
  }
}
