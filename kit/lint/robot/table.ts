import type { LostClickReason } from "../../../engine/index.ts";
import { didYouMean } from "../../../protocol/nearest.ts";
import { UNFINISHED_PATIENCE_MS } from "../../serve/unfinished-batch.ts";
import { inputLeftOn } from "./input-left-on.ts";
import { SWALLOWED_RULES } from "./lost-input-rules.ts";
import { misspeltElement } from "./misspelt-element.ts";
import { earlyMarker, overlappingFps, typedOverSelection } from "./real-engine-rules.ts";
import { onEach, type RobotRule } from "./rule.ts";

/** With a byte order mark, or with the zero byte that UTF-16 gives an ASCII letter. */
function looksLikeUtf16([first, second]: readonly number[]): boolean {
  return first === 0 || second === 0 || (first === 0xff && second === 0xfe) || (first === 0xfe && second === 0xff);
}

const unfinishedRequest: RobotRule = {
  name: "unfinished-request",
  finds:
    "`robot_in.txt` was deleted or replaced without its `===` line, or had none after " +
    `${UNFINISHED_PATIENCE_MS / 1000} seconds or at the end`,
  watch: onEach("batch-incomplete", ({ head, hasMarker }) => {
    if (hasMarker) return undefined;
    const advice = looksLikeUtf16(head) ? "; it looks like UTF-16, so write it as UTF-8" : "";
    return `robot_in.txt never got its === line, so the engine did not take it${advice}`;
  }),
};

const notUtf8: RobotRule = {
  name: "not-utf8",
  finds: "A batch is not UTF-8, as happens by default in PowerShell 5 and in Python on Windows",
  watch: onEach("batch", ({ notUtf8 }) =>
    notUtf8 ? "robot_in.txt is not UTF-8, so the engine garbles its text; write it as UTF-8" : undefined,
  ),
};

const emptyBatch: RobotRule = {
  name: "empty-batch",
  finds: "A batch has no request in it, so it is never answered",
  watch: onEach("batch", ({ ids }) =>
    ids.length === 0
      ? "a batch held no request, so nothing answers it; a request is the lines ID: 1 and CMD: name, before the === line"
      : undefined,
  ),
};

const missingCommand: RobotRule = {
  name: "missing-command",
  finds: "A request has no `CMD`, so the real engine drops it",
  watch: onEach("request", ({ id, command }) =>
    command ? undefined : `the request ${id} has no CMD line, so the real engine never answers it`,
  ),
};

const unreadAnswer: RobotRule = {
  name: "unread-answer",
  finds: "New answers replaced a `robot_out.txt` that the client had not deleted",
  watch: onEach("answers-written", ({ overwroteUnread }) =>
    overwroteUnread
      ? "new answers replaced a robot_out.txt that was still there; read and delete it before sending the next batch"
      : undefined,
  ),
};

const repeatedId: RobotRule = {
  name: "repeated-id",
  finds: "Two requests of one batch have the same `ID`",
  watch: onEach("batch", ({ ids }) => {
    const seen = new Set<string>();
    const repeated = ids.filter((id) => id !== "" && seen.size === seen.add(id).size);
    return repeated.map((id) => `ID ${id} is used more than once in a batch, so its answers cannot be told apart`);
  }),
};

const unknownCommand: RobotRule = {
  name: "unknown-command",
  finds: "The game has no such command",
  watch: onEach("answer", (answer, game) => {
    if (answer.status === "OK" || answer.message !== `unknown command: ${answer.command}`) return undefined;
    const names = game.commands().map(({ name }) => name);
    return `there is no command ${answer.command}${didYouMean(answer.command, names)}`;
  }),
};

const unknownParameter: RobotRule = {
  name: "unknown-parameter",
  finds: "A command does not take a parameter, and the engine ignores it in silence",
  watch: onEach("request", ({ command, params }, game) => {
    const described = game.commands().find(({ name }) => name === command)?.params;
    if (!described) return undefined;
    const known = Object.keys(described).map((name) => name.toUpperCase());
    return Object.keys(params)
      .filter((name) => !known.includes(name))
      .map((name) => {
        const advice = didYouMean(name, known) || `; it takes ${known.join(", ") || "none"}`;
        return `${command} ignores the parameter ${name}${advice}`;
      });
  }),
};

const WHY_LOST: Record<LostClickReason, (by: string | undefined) => string> = {
  disabled: () => "it is disabled",
  hidden: (by) => (by ? `it is inside ${by}, which is hidden` : "it is hidden"),
  clipped: (by) => `it is scrolled or clipped out of ${by}`,
  moved: () => "it has moved since the client asked where it was",
  removed: () => "it has been removed since the client asked where it was",
  inactive: (by) => `its scene ${by} is not active`,
  window: (by) => `it is in the window ${by}, so the click needs WINDOW: ${by}`,
  covered: (by) => `${by || "an element with no name"} covers it`,
  modal: (by) => `the modal scene ${by} shuts it out`,
  transition: (by) => `the scene ${by} was still in a transition`,
  guard: () => "it came within 50 ms of the click before it",
  pending: () => "the button is marked pending",
};

const lostClick: RobotRule = {
  name: "lost-click",
  needsOurEngine: true,
  finds:
    "A press did nothing, because the control was disabled, hidden, covered, scrolled away, moved or in another scene or window, or it came too soon",
  watch: onEach("click-lost", ({ window, element, reason, by }, game) =>
    // A person's clicks are not the client's.
    game.isVirtual(window)
      ? `a click on ${element || "a control with no name"} was lost: ${WHY_LOST[reason](by)}`
      : undefined,
  ),
};

export const ROBOT_RULES: readonly RobotRule[] = [
  unfinishedRequest,
  earlyMarker,
  notUtf8,
  emptyBatch,
  missingCommand,
  unreadAnswer,
  repeatedId,
  unknownCommand,
  unknownParameter,
  overlappingFps,
  misspeltElement,
  lostClick,
  ...SWALLOWED_RULES,
  typedOverSelection,
  inputLeftOn,
];
