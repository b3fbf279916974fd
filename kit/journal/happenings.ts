import type { Happening } from "../../engine/base/events.ts";
import type { PreviewEvent } from "../../protocol/preview/read-events.ts";
import type { WireAnswer } from "../../protocol/robot/write-answers.ts";
import type { Call } from "../chain/chain.ts";

/** What the kit itself adds to either journal. */
export type KitHappening =
  | { type: "lint"; rule: string; message: string }
  | { type: "lint-withdrawn"; rule: string; message: string }
  | { type: "mark"; name: string }
  | { type: "failure"; message: string }
  | { type: "fault"; name: string; message: string }
  | { type: "reset" };

/** `from` marks what a person sent from the inspector, as against the client. */
interface Origin {
  from?: "console";
}

export function originOf({ fromConsole }: Call): Origin {
  return fromConsole ? { from: "console" } : {};
}

/** What the Robot wire and its folder show. `serial` pairs an answer with its request, since IDs may repeat. */
export type RobotWireHappening =
  | ({ type: "batch"; ids: string[]; notUtf8?: boolean } & Origin)
  | ({ type: "request"; serial: number; id: string; command: string; params: Record<string, string> } & Origin)
  | ({ type: "answer"; serial: number; command: string } & WireAnswer & Origin)
  | ({ type: "request-dropped"; id: string; reason: "no-command" | "shutdown" } & Origin)
  | { type: "batch-incomplete"; bytes: number; head: number[]; hasMarker?: boolean }
  | { type: "answers-written"; count: number; overwroteUnread: boolean };

/** What only our own engine can tell. */
export type EngineHappening = Exclude<Happening, { type: RobotWireHappening["type"] }>;

export type GameHappening = RobotWireHappening | EngineHappening;

export type RobotHappening = GameHappening | KitHappening;

/** `host` tells apart the hosts that one studio starts under `exec`. */
export type PreviewWireHappening = Origin & { host?: number } & (
    | { type: "request"; line: string; notUtf8?: boolean }
    | { type: "answer"; lines: string[]; missingKeys?: readonly string[] }
    | ({ type: "event" } & PreviewEvent)
  );

export type PreviewHappening = PreviewWireHappening | KitHappening;

/** For the manual: each type of entry, its fields and what it means. */
type Meanings<Kind extends { type: string }> = Record<Kind["type"], readonly [fields: string, meaning: string]>;

export const KIT_ENTRIES: Meanings<KitHappening> = {
  lint: ["rule message", "Lint made a finding"],
  "lint-withdrawn": ["rule message", "What happened later showed that finding to be wrong"],
  mark: ["name", "The client sent `understudy.mark`: a test begins"],
  failure: ["message", "A target died or stopped answering, or a plug-in failed"],
  fault: ["name message", "A fault fired"],
  reset: ["", "`understudy.reset` or the library's `reset()` made a fresh start, and `frame` counts from 0 again"],
};

export const ROBOT_ENTRIES: Meanings<GameHappening> = {
  batch: ["ids notUtf8", "The game took a batch of requests"],
  request: [
    "serial id command params",
    "The batch had this request. `serial` pairs it with its answer, as IDs may repeat",
  ],
  answer: [
    "serial command id status body message",
    "A request was answered, with the lines in `body` or an error's `message`",
  ],
  "request-dropped": ["id reason", "A request got no answer, because of `no-command` or `shutdown`"],
  "batch-incomplete": [
    "bytes head hasMarker",
    "`robot_in.txt` never got its `===` line, or had `===` inside another line first. `head` is its first bytes",
  ],
  "answers-written": ["count overwroteUnread", "A batch's answers were handed over"],
  signal: ["path tag", "A signal was sent, by a request, the UI or the script"],
  click: ["window element class", "A control was clicked"],
  "click-lost": [
    "window element reason by",
    "A press did nothing: `disabled`, `hidden`, `clipped`, `moved`, `removed`, `inactive`, `window`, `covered`, `modal`, `transition`, `guard` or `pending`",
  ],
  key: [
    "window scene key down modifiers consumedBy",
    "A key reached a scene. `consumedBy` is the element that kept it from the scene's code",
  ],
  text: ["window element text", "An edit box was changed. `text` is all it now holds"],
  "key-lost": ["window key scene editBox", "Nothing took a key press, or it typed nothing in an edit box"],
  "text-lost": [
    "window reason element",
    "Nothing took a character: `no-scene`, `no-focus`, `not-editable`, `full` or `console`",
  ],
  "double-click": ["window element afterMs", "A second press selected all of an edit box's text"],
  "signal-lost": ["path message nearest", "A client's signal did nothing"],
  "cmd-failed": ["message", "A `cmd` failed, but was answered OK"],
  scene: ["window scene status", "A scene's status changed"],
  window: ["window open", "A window opened or closed"],
  "input-mode": ["window mode", "A window went `virtual` or `physical`"],
  "input-left-on": ["window keys buttons", "The game ended with the window still in the robot's hands"],
  log: ["message", "A line was written to `game.log`"],
  problem: [
    "source message warning",
    "A template or the script has a mistake, or the files gave trouble. A `warning` fails no run",
  ],
  exit: ["", "The game ended"],
};

export const PREVIEW_ENTRIES: Meanings<PreviewWireHappening> = {
  request: ["line notUtf8 host", "The studio sent this line. Under `exec`, `host` numbers the studio's hosts"],
  event: ["kind host", "The reply had this event, with the fields that `PreviewClient` gives it"],
  answer: ["lines missingKeys host", "The studio got these lines. `missingKeys` had no translation"],
};
