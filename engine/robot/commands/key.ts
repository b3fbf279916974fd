import { Refusal } from "../../../protocol/refusal.ts";
import { strictInteger } from "../../../protocol/robot/numbers.ts";
import { trim } from "../../../protocol/robot/read-requests.ts";
import { type Key, keyAt, keyNamed, MAX_SCANCODE, modifierNamed } from "../../input/keys.ts";
import { type Operation, typing } from "../../input/operation.ts";
import type { RobotCommand } from "../command.ts";
import type { Params } from "../params.ts";
import { QUEUE_PARAMS, queueInput, virtualWindow } from "./input-support.ts";

const MAX_HOLD_MS = 60_000;
const MAX_TEXT_UNITS = 1000;
/** There are eight modifiers, so a list this long has already repeated one, and is refused for that. */
const MAX_MODIFIERS_READ = 1000;

const KEY_PARAMS = { KEY: "a key's name, in any case", SCAN: `instead of \`KEY\`, a scancode 1..${MAX_SCANCODE}` };

function readKey(params: Params): Key {
  const [name, scan] = [params.text("KEY"), params.text("SCAN")];
  if (name && scan) throw new Refusal("KEY and SCAN are mutually exclusive");
  if (name) {
    const key = keyNamed(name);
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

function keyCommand(name: string, description: string, down: boolean): RobotCommand {
  return {
    name,
    description,
    params: { ...KEY_PARAMS, ...QUEUE_PARAMS },
    run(game, { params }) {
      const key = readKey(params);
      const window = virtualWindow(game, params);
      checkCanChange(window.input.requested.keys, key, down);
      return queueInput(game, window, params, [{ kind: "key", key, down }]);
    },
  };
}

export const KEY_COMMANDS: readonly RobotCommand[] = [
  keyCommand("key.down", "Presses a key that is not down. It does not repeat, and types nothing.", true),
  keyCommand("key.up", "Releases a key that is down.", false),
  {
    name: "key.tap",
    description: "Presses the modifiers and the key, then releases them in reverse.",
    params: {
      ...KEY_PARAMS,
      MODS: "`shift`, `ctrl`, `alt` or `win`, with `l` or `r` in front if it matters, joined by `+` or `,`",
      HOLD: `milliseconds to keep the key down, 0..${MAX_HOLD_MS}; default one frame`,
      ...QUEUE_PARAMS,
    },
    run(game, { params }) {
      const key = readKey(params);
      const modifiers = readModifiers(params);
      const holdMs = readHold(params);
      const window = virtualWindow(game, params);
      const held = [...window.input.requested.keys];
      const presses = [...modifiers, key].map((each): Operation => {
        checkCanChange(held, each, true);
        held.push(each);
        return { kind: "key", key: each, down: true };
      });
      const releases = modifiers.toReversed().map((each): Operation => ({ kind: "key", key: each, down: false }));
      return queueInput(game, window, params, [...presses, { kind: "key", key, down: false, holdMs }, ...releases]);
    },
  },
  {
    name: "key.type",
    description: "Types text into the element that has the focus, one UTF-16 unit a frame, with no key events.",
    params: { TEXT: `up to ${MAX_TEXT_UNITS} UTF-16 units; required`, ...QUEUE_PARAMS },
    run(game, { params }) {
      const text = params.required("TEXT");
      if (text.length > MAX_TEXT_UNITS) {
        throw new Refusal(`TEXT is too long: ${text.length} > ${MAX_TEXT_UNITS} UTF-16 units`);
      }
      return queueInput(game, virtualWindow(game, params), params, typing(text));
    },
  },
];
