import type { Engine, EngineEvent, LostClickReason } from "../../engine/index.ts";
import { didYouMean, nearest, type Rule } from "./rule.ts";
import { unfinishedRequest } from "./unfinished-request.ts";

export interface RobotWatcher {
  event?(event: EngineEvent): void;
  /** What a look at `robot_in.txt` found. */
  requestFile?(bytes: Uint8Array | undefined): void;
  /** Answers that a fault held back are about to replace a `robot_out.txt`. */
  overwriting?(): void;
  /** The run is over. */
  finish?(): void;
}

export type RobotRule = Rule<RobotWatcher, Engine>;

type EventOf<Type> = Extract<EngineEvent, { type: Type }>;

/** A rule that judges each event of one type by itself. */
function onEach<Type extends EngineEvent["type"]>(
  type: Type,
  judge: (event: EventOf<Type>, engine: Engine) => string | string[] | undefined,
): RobotRule["watch"] {
  return (report, engine) => ({
    event(event) {
      if (event.type !== type) return;
      for (const message of [judge(event as EventOf<Type>, engine) ?? []].flat()) report(message);
    },
  });
}

const unreadAnswer: RobotRule = {
  name: "unread-answer",
  finds: "New answers replaced a `robot_out.txt` that the client had not deleted",
  watch(report) {
    const overwriting = () =>
      report(
        "new answers replaced a robot_out.txt that was still there; read and delete it before sending the next batch",
      );
    return {
      overwriting,
      event(event) {
        if (event.type === "answers-written" && event.overwroteUnread) overwriting();
      },
    };
  },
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
  finds: "A `CMD` that the game does not have, with the nearest one that it has",
  watch: onEach("request", ({ command }, engine) => {
    const names = engine.commands.map(({ name }) => name);
    return !command || names.includes(command)
      ? undefined
      : `there is no command ${command}${didYouMean(command, names)}`;
  }),
};

const unknownParameter: RobotRule = {
  name: "unknown-parameter",
  finds: "A parameter that the command does not take, which the engine ignores in silence",
  watch: onEach("request", ({ command, params }, engine) => {
    const described = engine.commands.find(({ name }) => name === command)?.params;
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

const withoutDigits = (name: string): string => name.toLowerCase().replace(/\d+/g, "");

const misspeltElement: RobotRule = {
  name: "misspelt-element",
  finds:
    "A name that no element has, but one nearly has. Asking for `Row3` beside `Row2`, or for a name like no other, " +
    "is taken for a test that it is absent",
  watch: onEach("answer", (answer, engine) => {
    const [, name] = (answer.status === "ERROR" && /^element not found: (.+)$/.exec(answer.message)) || [];
    const meant = name && nearest(name, engine.elementNames);
    if (!meant || withoutDigits(meant) === withoutDigits(name)) return undefined;
    return `there is no element ${name}; did you mean ${meant}?`;
  }),
};

const WHY_LOST: Record<LostClickReason, (by: string | undefined) => string> = {
  disabled: () => "it is disabled",
  hidden: () => "it is hidden or clipped away",
  covered: (by) => `${by || "an element with no name"} covers it`,
  modal: (by) => `the modal scene ${by} shuts it out`,
  transition: (by) => `the scene ${by} was still in a transition`,
  guard: () => "it came within 50 ms of the click before it",
  pending: () => "the button is marked pending",
};

const lostClick: RobotRule = {
  name: "lost-click",
  finds: "A press on a control that did nothing, and why: disabled, hidden, covered, behind a modal scene, or too soon",
  watch: onEach("click-lost", ({ window, element, reason, by }, engine) =>
    // A person's clicks are not the client's.
    engine.window(window).input.mode === "virtual"
      ? `a click on ${element || "a control with no name"} was lost: ${WHY_LOST[reason](by)}`
      : undefined,
  ),
};

const inputLeftOn: RobotRule = {
  name: "input-left-on",
  finds: "The run ended with keys or buttons held, or with a window that the client made virtual still so",
  watch: onEach("input-left-on", ({ window, keys, buttons }) => {
    const held = [...keys, ...buttons.map((button) => `the ${button} button`)].join(", ");
    const state = `the window ${window} was left in virtual mode${held && ` with ${held} held`}`;
    return `${state}; end with input.mode and MODE: physical`;
  }),
};

export const ROBOT_RULES: readonly RobotRule[] = [
  unfinishedRequest,
  unreadAnswer,
  repeatedId,
  unknownCommand,
  unknownParameter,
  misspeltElement,
  lostClick,
  inputLeftOn,
];
