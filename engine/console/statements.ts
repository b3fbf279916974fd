import { Refusal } from "../../protocol/refusal.ts";
import { decimal, roundToEven } from "../../protocol/robot/numbers.ts";
import type { Services } from "../base/services.ts";
import type { Game } from "../game/game.ts";
import { readHotKey } from "../input/hot-key.ts";
import { requestFocus } from "../ui/focus.ts";
import type { Widget } from "../ui/widget.ts";
import { type CreationDefaults, createElement } from "./create.ts";
import type { OpenIfs } from "./open-ifs.ts";
import { readBoolean, readLike, type Slot, type SlotValue } from "./slot.ts";

/** What a statement can use of the console that runs it. */
interface StatementContext {
  readonly services: Services;
  readonly game: Game;
  readonly conditions: OpenIfs;
  readonly defaults: CreationDefaults;
  current: Widget | undefined;
  parent: Widget | undefined;
  readonly currentOrRefuse: Widget;
  run(text: string): string | undefined;
  evaluate(expression: string): number;
  declare(name: string, slot: Slot): void;
  slot(path: string): Slot;
}

const MAX_HOT_KEYS = 256;

interface Statement {
  readonly example: string;
  readonly description: string;
  readonly pattern: RegExp;
  /** Whether the statement runs even while a false `if` skips the others. */
  readonly branches?: boolean;
  run(console: StatementContext, ...parts: string[]): void;
}

/** How each type of variable stores a number. */
const VARIABLE_TYPES: Readonly<Record<string, (value: number) => SlotValue>> = {
  int: (value) => roundToEven(value) | 0,
  dword: (value) => roundToEven(value) >>> 0,
  float: Math.fround,
  bool: (value) => value !== 0,
};

function variable(convert: (value: number) => SlotValue, initial: number): Slot {
  let held = convert(initial);
  return {
    get: () => held,
    set(value) {
      held = convert(Number(value));
    },
  };
}

function constant(name: string, value: number): Slot {
  return {
    get: () => value,
    set() {
      throw new Refusal(`${name} is a constant`);
    },
  };
}

function print({ services }: StatementContext, what: string, value: SlotValue): void {
  services.log.write(`${what} = ${typeof value === "number" ? decimal(value, 6) : value}`);
}

const tagOf = (console: StatementContext, text: string) => (text ? roundToEven(console.evaluate(text)) | 0 : 0);

/** The first entry whose pattern matches a statement runs it. */
export const STATEMENTS: readonly Statement[] = [
  {
    example: "SetHotKey Ctrl+83",
    description: "Gives the current element a hot key, by name or key code. `0` removes its hot keys.",
    pattern: /^SetHotKey\s+(.+)$/is,
    run({ currentOrRefuse: widget }, text) {
      const { hotKeys } = widget.window;
      const hotKey = readHotKey(text, false);
      if (!hotKey) throw new Refusal("expected one key, such as Ctrl+83 or Enter");
      const others = (hotKeys.get(widget) ?? []).filter(
        ({ code, modifiers }) => code !== hotKey.code || modifiers !== hotKey.modifiers,
      );
      if (hotKey.code === 0) hotKeys.delete(widget);
      else if (others.length < MAX_HOT_KEYS) hotKeys.set(widget, [...others, hotKey]);
      else throw new Refusal(`an element's hot keys are limited to ${MAX_HOT_KEYS}`);
    },
  },
  {
    example: "Name.SetFocus",
    description: "Focuses the element, or with no name the current one, if it can take the focus.",
    pattern: /^(?:([^=]+)\.)?SetFocus$/is,
    run(console, name) {
      const widget = name ? console.game.widget(name) : console.currentOrRefuse;
      requestFocus(widget);
    },
  },
  {
    example: "DefaultWidth 80",
    description: "Sets a default for `Create`. Also `Height`, `Caption`, `Align`, `HintDelay` and `HintDuration`.",
    pattern: /^Default([a-z]+)\s+([^\s=].*)$/is,
    run: (console, name, text) => console.defaults.set(name, text, (expression) => console.evaluate(expression)),
  },
  {
    example: "Create UIButton Name",
    description:
      "Creates an element, unless the name exists, and makes it current. Also `UIToggleButton`, `UIImage`, " +
      "`UIEditBox`, `UILabel`, `UIControl`, `UIListBox` and `UIComboBox`.",
    pattern: /^Create\s+(\w+)\s+(.+)$/is,
    run(console, kind, id) {
      const { game, parent, defaults } = console;
      console.current = game.widgets.find(id) ?? createElement(game, parent, kind, { id, ...defaults.attributes });
    },
  },
  {
    example: "UseParent Name",
    description: "Chooses the parent for `Create`.",
    pattern: /^UseParent\s+(.+)$/is,
    run(console, name) {
      console.parent = console.game.widget(name);
    },
  },
  {
    example: "if a>1",
    description: "Skips statements while false, up to ten deep and across requests.",
    pattern: /^if\s+(.+)$/is,
    branches: true,
    run: (console, test) => console.conditions.begin(() => console.evaluate(test) !== 0),
  },
  {
    example: "else",
    description: "Turns the innermost `if` round.",
    pattern: /^else$/i,
    branches: true,
    run: ({ conditions }) => conditions.otherwise(),
  },
  {
    example: "endif",
    description: "Ends it.",
    pattern: /^endif$/i,
    branches: true,
    run: ({ conditions }) => conditions.end(),
  },
  {
    example: "int a=1",
    description: "Declares a variable. Also `dword`, `float` and `bool`.",
    pattern: /^(int|dword|float|bool)\s+([\p{L}_][\p{L}\d_]*)\s*(?:=(.*))?$/isu,
    run(console, type, name, text) {
      const initial = text ? Number(readBoolean(text.trim()) ?? console.evaluate(text)) : 0;
      console.declare(name, variable(VARIABLE_TYPES[type.toLowerCase()] ?? Number, initial));
    },
  },
  {
    example: "const c=2*a",
    description: "Declares a constant. `define` is the same.",
    pattern: /^(?:const|define)\s+([\p{L}_][\p{L}\d_]*)\s*=(.*)$/isu,
    run: (console, name, text) => console.declare(name, constant(name, console.evaluate(text))),
  },
  {
    example: "use Name",
    description: "Makes an element current, so that its fields need no name in front. `use none` ends that.",
    pattern: /^use\s+(.+)$/is,
    run(console, name) {
      console.current = name.toLowerCase() === "none" ? undefined : console.game.widget(name);
    },
  },
  {
    example: "Name.caption=Go",
    description: "Assigns to a field, a variable, or a plain value of a scene's model.",
    pattern: /^([^=]*)=(.*)$/s,
    run(console, path, text) {
      const slot = console.slot(path.trim());
      slot.set(readLike(slot.get(), text, (expression) => console.evaluate(expression)));
    },
  },
  {
    example: "Name.width?",
    description: "Prints a field or a variable to the log.",
    pattern: /^(.+)\?$/s,
    run: (console, path) => print(console, path, console.slot(path.trim()).get()),
  },
  {
    example: "run setup.txt",
    description: "Runs each line of a file in the folder of the two files.",
    pattern: /^run\s+(.+)$/is,
    run(console, file) {
      const failure = console.run(console.services.adapters.files.readText(file.replace(/^"(.*)"$/, "$1")));
      if (failure) throw new Refusal(failure);
    },
  },
  {
    example: "link A B 5",
    description:
      "Sends signal B whenever A is sent, with that tag (default 0; `keep` passes A's on). `redirect` also keeps A " +
      "from the listeners of its shorter paths.",
    pattern: /^(link|redirect)\s+(\S+)\s+(\S+)\s*(.*)$/is,
    run(console, verb, path, target, tagText) {
      const tag = tagText.toLowerCase() === "keep" ? undefined : tagOf(console, tagText);
      console.services.signals.link(path, { target, tag, redirects: verb.toLowerCase() === "redirect" });
    },
  },
  {
    example: "unlink A B",
    description: "Undoes either.",
    pattern: /^unlink\s+(\S+)\s+(\S+)$/i,
    run: ({ services }, path, target) => services.signals.unlink(path, target),
  },
  {
    example: "signal Path 5",
    description: "Sends a signal. The tag is optional.",
    pattern: /^signal\s+(\S+)\s*(.*)$/is,
    run: (console, path, tagText) => console.services.signals.send(path, tagOf(console, tagText), { fromClient: true }),
  },
  {
    example: "max(a,2)+$10",
    description: "Is printed to the log, as is any other expression.",
    pattern: /^(.*)$/s,
    run: (console, expression) => print(console, expression, console.evaluate(expression)),
  },
];
