import type { LostTextReason } from "../../../engine/index.ts";
import { onEach, type RobotRule } from "./rule.ts";

const lostSignal: RobotRule = {
  name: "lost-signal",
  needsOurEngine: true,
  finds: "Nothing heard a signal, or it named no scene or element",
  watch: onEach(
    "signal-lost",
    ({ path, message, nearest }) =>
      `the signal ${path} did nothing: ${message}${nearest ? `; did you mean ${nearest}?` : ""}`,
  ),
};

const failedCmd: RobotRule = {
  name: "failed-cmd",
  needsOurEngine: true,
  finds: "A `cmd` failed, but was answered OK as on the real engine",
  watch: onEach("cmd-failed", ({ message }) => `a cmd was answered OK, but failed: ${message}`),
};

const WHY_TEXT_LOST: Record<LostTextReason, (element: string | undefined) => string> = {
  "no-scene": () => "no scene was taking keys, as during a transition",
  "no-focus": () => "no element of the top scene has the focus; click an edit box first",
  "not-editable": (element) => `${element} has the focus, and is no edit box`,
  full: (element) => `${element} is full`,
  console: () => "the console drops the first character after it opens; type a spare one first",
};

// In these three, a person's input is not the client's.

const lostText: RobotRule = {
  name: "lost-text",
  needsOurEngine: true,
  finds: "Typed text reached no edit box and no scene's code",
  watch: onEach("text-lost", ({ window, reason, element }, game) =>
    game.isVirtual(window) ? `typed text was lost: ${WHY_TEXT_LOST[reason](element)}` : undefined,
  ),
};

const lostKey: RobotRule = {
  name: "lost-key",
  needsOurEngine: true,
  finds: "No element, hot key or scene's code took a key press or asked about it, or it was meant to type",
  watch: onEach("key-lost", ({ window, key, scene, editBox }, game) => {
    if (!game.isVirtual(window)) return undefined;
    if (editBox !== undefined) return `the key ${key} typed nothing in ${editBox}: only key.type enters text`;
    const why = scene
      ? `no element, hot key or handler of the scene ${scene} takes it`
      : WHY_TEXT_LOST["no-scene"](key);
    return `the key ${key} did nothing: ${why}`;
  }),
};

const doubleClick: RobotRule = {
  name: "double-click",
  needsOurEngine: true,
  finds: "Two presses on an edit box within 300 ms selected all its text",
  watch: onEach("double-click", ({ window, element }, game) =>
    game.isVirtual(window)
      ? `two clicks on ${element} within 300 ms became a double click, which selects all its text; pause between them`
      : undefined,
  ),
};

/** What the engine swallows, with no error on the wire. */
export const SWALLOWED_RULES: readonly RobotRule[] = [lostSignal, failedCmd, lostText, lostKey, doubleClick];
