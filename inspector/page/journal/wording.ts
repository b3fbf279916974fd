import type { JournalEntry } from "../../api.ts";

export type Tone = "accent" | "info" | "warning" | "bad" | "dim";

type Wording = readonly [Tone, (entry: JournalEntry) => string];

const pairs = (fields: unknown): string =>
  Object.entries(fields ?? {})
    .map(([name, value]) => `${name}=${typeof value === "string" ? value : JSON.stringify(value)}`)
    .join(" ");

const COMMON_FIELDS = new Set(["seq", "frame", "type", "cut", "snapshot", "snapshotBefore"]);

export const ownFields = (entry: JournalEntry) => Object.entries(entry).filter(([name]) => !COMMON_FIELDS.has(name));

const allFields = (entry: JournalEntry) => pairs(Object.fromEntries(ownFields(entry)));

function sayEvent({ kind, ...event }: JournalEntry): string {
  return kind === "err" ? `err ${event.file}:${event.line}: ${event.message}` : `${kind} ${allFields(event)}`;
}

const WORDINGS = new Map<string, Wording>(
  Object.entries({
    request: ["accent", ({ line, command, params }) => String(line ?? `${command} ${pairs(params)}`).trim()],
    answer: ["accent", (entry) => `${entry.command ?? ""} ${linesOf(entry).at(-1) ?? ""}`],
    click: ["info", ({ element, class: kind }) => `${element || kind}`],
    "click-lost": ["warning", ({ element, reason, by }) => `${element}: ${reason}${by ? ` by ${by}` : ""}`],
    "double-click": ["info", ({ element, afterMs }) => `${element}, ${afterMs} ms after the last press`],
    "key-lost": ["warning", ({ key }) => `nothing took notice of ${key}`],
    "text-lost": ["warning", ({ reason, element }) => `${reason}${element ? ` (${element})` : ""}`],
    "signal-lost": ["warning", ({ message }) => `${message}`],
    "cmd-failed": ["bad", ({ message }) => `${message}`],
    key: ["info", ({ key, down, scene, consumedBy }) => `${key} ${down ? "down" : "up"} → ${consumedBy ?? scene}`],
    text: ["info", ({ element, text }) => `${element} = ${JSON.stringify(text)}`],
    scene: ["info", ({ scene, status }) => `${scene} is ${status}`],
    window: ["info", ({ window, open }) => `${window} ${open ? "opened" : "closed"}`],
    "input-mode": ["info", ({ window, mode }) => `${window} is ${mode}`],
    signal: ["info", ({ path, tag }) => `${path} ${tag}`],
    event: ["info", sayEvent],
    mark: ["info", ({ name }) => `${name}`],
    reset: ["info", () => "a fresh start"],
    log: ["dim", ({ message }) => `${message}`],
    lint: ["warning", ({ rule, message }) => `${rule}: ${message}`],
    "lint-withdrawn": ["dim", ({ rule, message }) => `${rule}: ${message}`],
    failure: ["bad", ({ message }) => `${message}`],
    fault: ["warning", ({ name, message }) => `${name}: ${message}`],
    problem: ["bad", ({ message }) => `${message}`],
    "request-dropped": ["bad", ({ id, reason }) => `${id}: ${reason}`],
  } satisfies Record<string, Wording>),
);

export const toneOf = ({ type }: JournalEntry): Tone => WORDINGS.get(type)?.[0] ?? "info";

/** Puts an entry in one line. */
export const wordsOf = (entry: JournalEntry): string => (WORDINGS.get(entry.type)?.[1] ?? allFields)(entry);

/** The lines of an answer, from either protocol. */
export function linesOf({ body, lines, message }: JournalEntry): string[] {
  return [body ?? lines ?? message ?? []].flat().map(String);
}
