import type { JournalEntry } from "../../api.ts";

export type Tone = "accent" | "info" | "warning" | "bad" | "dim";

/** One line of the journal: an entry, with its answer if it is a request that has one. */
export interface Moment {
  readonly entry: JournalEntry;
  readonly answer?: JournalEntry | undefined;
  readonly tone: Tone;
  readonly text: string;
  /** How a request went. */
  readonly outcome?: string;
}

type Wording = readonly [Tone, (entry: JournalEntry) => string];

const pairs = (fields: unknown): string =>
  Object.entries(fields ?? {})
    .map(([name, value]) => `${name}=${typeof value === "string" ? value : JSON.stringify(value)}`)
    .join(" ");

export const ownFields = ({ seq: _seq, frame: _frame, type: _type, cut: _cut, ...own }: JournalEntry) => own;

const ANY_TYPE: Wording = ["info", (entry) => pairs(ownFields(entry))];

function sayEvent({ kind, ...event }: JournalEntry): string {
  return kind === "err" ? `err ${event.file}:${event.line}: ${event.message}` : `${kind} ${pairs(ownFields(event))}`;
}

const WORDINGS = new Map<string, Wording>(
  Object.entries({
    request: ["accent", ({ line, command, params }) => String(line ?? `${command} ${pairs(params)}`)],
    click: ["info", ({ element, class: kind }) => `${element || kind}`],
    "click-lost": ["warning", ({ element, reason, by }) => `${element}: ${reason}${by ? ` (${by})` : ""}`],
    key: ["info", ({ key, down, scene, consumedBy }) => `${key} ${down ? "down" : "up"} → ${consumedBy ?? scene}`],
    text: ["info", ({ element, text }) => `${element} = ${JSON.stringify(text)}`],
    scene: ["info", ({ scene, status }) => `${scene} is ${status}`],
    window: ["info", ({ window, open }) => `${window} ${open ? "opened" : "closed"}`],
    "input-mode": ["info", ({ window, mode }) => `${window} is ${mode}`],
    signal: ["info", ({ path, tag }) => `${path} ${tag}`],
    event: ["info", sayEvent],
    log: ["dim", ({ message }) => `${message}`],
    lint: ["warning", ({ rule, message }) => `${rule}: ${message}`],
    fault: ["warning", ({ name, message }) => `${name}: ${message}`],
    problem: ["bad", ({ message }) => `${message}`],
    "request-dropped": ["bad", ({ id, reason }) => `${id}: ${reason}`],
  } satisfies Record<string, Wording>),
);

/** What the engine says of every batch, and the signals that it sends for every movement of the mouse or a key. */
export function isRoutine({ entry: { type, path } }: Moment): boolean {
  return type === "batch" || type === "answers-written" || (type === "signal" && /^(MOUSE|KBD|UI)\\/i.test(`${path}`));
}

export const isTrouble = ({ tone }: Moment): boolean => tone === "bad" || tone === "warning";

/** An answer joins its request: the engine's by `serial`, and a host's, which has none, the latest. */
export function momentsOf(entries: readonly JournalEntry[]): Moment[] {
  const answers = new Map<JournalEntry, JournalEntry>();
  const waiting = new Map<unknown, JournalEntry>();
  const kept = entries.filter((entry) => {
    if (entry.type === "request") waiting.set(entry.serial, entry);
    const request = entry.type === "answer" ? waiting.get(entry.serial) : undefined;
    if (request) answers.set(request, entry);
    return !request;
  });
  return kept.map((entry) => momentOf(entry, answers.get(entry)));
}

function momentOf(entry: JournalEntry, answer: JournalEntry | undefined): Moment {
  const [tone, say] = WORDINGS.get(entry.type) ?? ANY_TYPE;
  const moment = { entry, answer, tone: entry.kind === "err" ? "bad" : tone, text: say(entry) } as const;
  if (entry.type !== "request") return moment;
  const outcome = answer ? String(answer.status ?? linesOf(answer).at(-1)?.split(" ")[0]) : "waiting";
  return { ...moment, outcome, tone: outcome === "ERROR" || outcome === "fail" ? "bad" : tone };
}

export function linesOf({ body, lines, message }: JournalEntry): string[] {
  return [body ?? lines ?? message ?? []].flat().map(String);
}
