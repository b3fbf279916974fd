import * as v from "valibot";
import { Refusal } from "../../protocol/refusal.ts";
import { about, readJson } from "../app/read-json.ts";
import { Modifier } from "../input/keys.ts";

const text = (description: string) => v.optional(about(description, v.string("a text in quotes")));
const number = (description: string) => v.optional(about(description, v.number("a number")));
const mark = (description: string) => v.optional(about(description, v.literal(true, "true")));
const value = v.union([v.string(), v.number(), v.boolean()], "a text, a number, true or false");

function record<const Entries extends v.ObjectEntries>(entries: Entries) {
  return v.strictObject(entries, `an object with some of the fields ${Object.keys(entries).join(", ")}`);
}

const TRIGGERS = {
  click: text("An element is clicked."),
  change: text("The user changes an edit box, a combo box, a list or a scroll bar."),
  key: text("A key such as `Ctrl+S` is pressed, and no widget consumes it."),
  signal: text("A signal with this path is sent."),
  cmd: text("`cmd` is sent with this text."),
  command: text("This command of the game's own is sent."),
  start: mark("The game starts."),
};

const trigger = record({
  ...TRIGGERS,
  button: v.optional(
    about("With `click`, a button other than the left.", v.picklist(["right", "middle"], '"right" or "middle"')),
  ),
  in: text("With `key`, the scene that gets it, or the edit box that has the focus. Default: any."),
  tag: number("With `signal`, its tag. Default: 0."),
  params: v.optional(about("With `command`, its parameters.", v.record(v.string(), v.string("a text in quotes")))),
});

const EFFECTS = {
  set: text("Changes a field, such as `Status.caption`, with `to` or `add`."),
  switchTo: text("Switches to a full-screen scene."),
  showScene: text("Shows a windowed scene."),
  hideScene: text("Hides a windowed scene."),
  openWindow: text("Opens a window."),
  closeWindow: text("Closes a window."),
  openMenu: text("Opens a menu below the clicked element, or else at the pointer."),
  focus: text("Gives an element the focus."),
  answer: text("Answers the command with this body."),
  refuse: text("Answers the command with this error."),
  exit: mark("Ends the game."),
};

const effect = record({
  after: number("Milliseconds to wait first. Another change of the same thing meanwhile cancels the effect."),
  ...EFFECTS,
  to: v.optional(about("The new value. In a text, `{Name.text}` stands for that field, and `{{` for a brace.", value)),
  add: number("How much to add to the first number in the field."),
});

const reaction = record({
  on: about("What the client does.", trigger),
  when: v.optional(
    about(
      "Fields, each with the value that it must have or a list of such values.",
      v.record(v.string(), v.union([value, v.array(value)], "a value, or a list of values"), "an object"),
    ),
  ),
  do: about("What the game then does.", v.array(effect, "a list of effects")),
});

export const REACTIONS_SCHEMA = record({
  $schema: text("The path of this schema."),
  reactions: about(
    "Of those that match, the first with a `when` is used, or else the first.",
    v.array(reaction, "a list of reactions"),
  ),
});

export type FieldValue = v.InferOutput<typeof value>;
export type Trigger = v.InferOutput<typeof trigger>;
export type Effect = v.InferOutput<typeof effect>;
export type Reaction = v.InferOutput<typeof reaction>;

/** What the schema cannot say: a trigger and an effect are each of exactly one kind. */
function mistakeIn({ on, do: effects }: Reaction): string | undefined {
  const isOneOf = (kinds: object, given: object) =>
    Object.keys(given).filter((key) => Object.hasOwn(kinds, key)).length === 1;
  if (!isOneOf(TRIGGERS, on)) return `on: expected exactly one of ${Object.keys(TRIGGERS).join(", ")}`;
  for (const [at, each] of effects.entries()) {
    if (!isOneOf(EFFECTS, each)) return `do[${at}]: expected exactly one of ${Object.keys(EFFECTS).join(", ")}`;
    if (each.set !== undefined && (each.to === undefined) === (each.add === undefined))
      return `do[${at}]: expected either to or add`;
  }
  return undefined;
}

/** A trigger in words, such as `click Play`. */
export function describeTrigger({ button, in: place, tag, params = {}, start, ...kind }: Trigger): string {
  const parameters = Object.entries(params)
    .map(([name, given]) => `${name}=${given}`)
    .sort();
  const words = [start && "start", ...Object.entries(kind).flat(), button, place && `in ${place}`, tag, ...parameters];
  return words.filter(Boolean).join(" ");
}

/** The name in a scene's model that says whether an element that comes and goes is there. */
export function presenceVariable(element: string): string {
  return `has_${element.replace(/[^A-Za-z0-9]/g, (character) => (character === "_" ? "__" : `_${character.charCodeAt(0)}_`))}`;
}

/** A key press as a trigger names it: `Ctrl+Shift+S`. `modifiers` has the engine's bits. */
export function writeKeys(key: string, modifiers: number): string {
  const held = Object.entries({ Ctrl: Modifier.ctrl, Alt: Modifier.alt, Shift: Modifier.shift, Win: Modifier.win });
  return [...held.flatMap(([name, bit]) => (modifiers & bit ? name : [])), key].join("+");
}

/** Whether the engine itself obeys a signal, so that it needs no reaction. */
export function isForTheEngine(path: string): boolean {
  return /^(Engine|KBD|CmdProc|UI\\(Cmd|Click|SetFocus))(\\|$)/i.test(path);
}

/** Whether a trigger counts as the `previous` one. Changes and commands come in numbers that depend on the client's pace. */
export function isCounted({ change, command, start }: Trigger): boolean {
  return (change ?? command ?? start) === undefined;
}

/** Reads the text of a reactions file. A mistake is a `Refusal` that names the field and what would do. */
export function readReactions(source: string): Reaction[] {
  const { reactions } = readJson(REACTIONS_SCHEMA, source);
  for (const [at, each] of reactions.entries()) {
    const mistake = mistakeIn(each);
    if (mistake) throw new Refusal(`reactions[${at}].${mistake}`);
  }
  return reactions;
}

/** Two triggers are the same if their words are, in any letter case. */
export const keyOf = (trigger: Trigger): string => describeTrigger(trigger).toLowerCase();
