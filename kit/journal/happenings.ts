import type { Happening } from "../../engine/events.ts";
import type { PreviewEvent } from "../../protocol/preview/read-events.ts";

/** What the kit itself adds to either journal. */
export type KitHappening =
  | { type: "lint"; rule: string; message: string }
  | { type: "fault"; name: string; message: string }
  | { type: "reset" };

export type RobotHappening = Happening | KitHappening;

export type PreviewHappening =
  | { type: "request"; line: string }
  | { type: "answer"; lines: string[] }
  | ({ type: "event" } & PreviewEvent)
  | KitHappening;

/** For the manual: each type of entry, its fields and what it means. */
type Meanings<Kind extends { type: string }> = Record<Kind["type"], readonly [fields: string, meaning: string]>;

export const KIT_ENTRIES: Meanings<KitHappening> = {
  lint: ["rule message", "A lint finding"],
  fault: ["name message", "A fault fired"],
  reset: ["", "The library's `reset()` made a fresh start, and `frame` counts from 0 again"],
};

export const ROBOT_ENTRIES: Meanings<Happening> = {
  batch: ["ids", "A batch joined the line"],
  request: ["serial id command params", "One of its requests. `serial` pairs it with its answer, as IDs may repeat"],
  answer: ["serial command id status body message", "`body` (the lines) goes with `OK`, and `message` with `ERROR`"],
  "request-dropped": ["id reason", "It gets no answer: `no-command` or `shutdown`"],
  "batch-incomplete": ["bytes head", "`robot_in.txt` has no `===` line yet. `head` is its first bytes"],
  "answers-written": ["count overwroteUnread", "A batch's answers were handed over"],
  signal: ["path tag", "A signal was sent, by a request, the UI or the script"],
  click: ["window element class", "A control was clicked"],
  "click-lost": [
    "window element reason by",
    "A press did nothing: `disabled`, `hidden`, `covered`, `modal`, `transition`, `guard` or `pending`",
  ],
  key: [
    "window scene key down modifiers consumedBy",
    "A key reached a scene. `consumedBy` is the element that kept it from the scene's code",
  ],
  text: ["window element text", "An edit box was changed. `text` is all it now holds"],
  scene: ["window scene status", "A scene's status changed"],
  window: ["window open", "A window opened or closed"],
  "input-mode": ["window mode", "A window went `virtual` or `physical`"],
  "input-left-on": ["window keys buttons", "The game ended with the window still in the robot's hands"],
  log: ["message", "A line of `game.log`"],
  problem: ["source message", "A mistake in a template or the script, or trouble with the files"],
  exit: ["", "The game ended"],
};

export const PREVIEW_ENTRIES: Meanings<Exclude<PreviewHappening, KitHappening>> = {
  request: ["line", "A request line, as it was sent"],
  event: ["kind", "An event of the reply, with the fields that `PreviewClient` gives it"],
  answer: ["lines", "The reply's lines, as faults left them"],
};
