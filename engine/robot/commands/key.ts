import { Refusal } from "../../../protocol/refusal.ts";
import { MAX_HOLD_MS, MAX_SCANCODE, MAX_TYPED_UNITS } from "../../../protocol/robot/commands.ts";
import type { Dialect } from "../../../protocol/robot/dialect.ts";
import { strictInteger } from "../../../protocol/robot/numbers.ts";
import { trim } from "../../../protocol/robot/read-requests.ts";
import { type Key, keyAt, keyNamed, keypadOperatorNamed, modifierNamed } from "../../input/keys.ts";
import { type Operation, typing } from "../../input/operation.ts";
import type { CommandHandler, CommandHandlers } from "../command.ts";
import type { Params } from "../params.ts";
import { queueInput, virtualWindow } from "./input-support.ts";

/** There are eight modifiers, so a list this long has already repeated one, and is refused for that. */
const MAX_MODIFIERS_READ = 1000;

function readKey(params: Params, dialect: Dialect): Key {
  const [name, scan] = [params.text("KEY"), params.text("SCAN")];
  if (name && scan) throw new Refusal("KEY and SCAN are mutually exclusive");
  if (name) {
    const key = keyNamed(name) ?? (dialect.namesKeypadOperators ? keypadOperatorNamed(name) : undefined);
    if (!key) throw new Refusal(`unknown KEY: ${name}`);
    return key;
  }
  if (!scan) throw new Refusal("KEY or SCAN parameter required");
  const scancode = strictInteger(scan) ?? 0;
  if (scancode < 1 || scancode > MAX_SCANCODE) throw new Refusal(`SCAN should be a scancode 1..${MAX_SCANCODE}`);
  return keyAt(scancode);
}

function readModifiers(params: Params): Key[] {
  const text = params.text("MODS").toLowerCase();
  return (text ? text.split(/[+,]/, MAX_MODIFIERS_READ).map(trim) : []).map((name) => {
    const key = modifierNamed(name);
    if (!key) throw new Refusal(`unknown modifier in MODS: ${name} (expected shift, ctrl, alt, win, or with l/r)`);
    return key;
  });
}

function readHold(params: Params): number {
  const holdMs = strictInteger(params.text("HOLD") || "0") ?? -1;
  if (holdMs < 0 || holdMs > MAX_HOLD_MS) throw new Refusal(`HOLD should be 0..${MAX_HOLD_MS} (milliseconds)`);
  return holdMs;
}

function checkCanChange(held: readonly Key[], key: Key, down: boolean): void {
  const isHeld = held.some((each) => each.scancode === key.scancode);
  if (isHeld === down) throw new Refusal(`key is ${isHeld ? "already" : "not"} down: ${key.name}`);
}

function keyCommand(down: boolean): CommandHandler {
  return (context, { params }) => {
    const key = readKey(params, context.dialect);
    const window = virtualWindow(context, params);
    checkCanChange(window.input.requested.keys, key, down);
    return queueInput(context, window, params, [{ kind: "key", key, down }]);
  };
}

export const KEY_COMMANDS = {
  "key.down": keyCommand(true),
  "key.up": keyCommand(false),
  "key.tap"(context, { params }) {
    const key = readKey(params, context.dialect);
    const modifiers = readModifiers(params);
    const holdMs = readHold(params);
    const window = virtualWindow(context, params);
    const held = [...window.input.requested.keys];
    const presses = [...modifiers, key].map((each): Operation => {
      checkCanChange(held, each, true);
      held.push(each);
      return { kind: "key", key: each, down: true };
    });
    const releases = modifiers.toReversed().map((each): Operation => ({ kind: "key", key: each, down: false }));
    return queueInput(context, window, params, [...presses, { kind: "key", key, down: false, holdMs }, ...releases]);
  },
  "key.type"(context, { params }) {
    const text = params.required("TEXT");
    if (text.length > MAX_TYPED_UNITS) {
      throw new Refusal(`TEXT is too long: ${text.length} > ${MAX_TYPED_UNITS} UTF-16 units`);
    }
    return queueInput(context, virtualWindow(context, params), params, typing(text));
  },
} satisfies CommandHandlers;
