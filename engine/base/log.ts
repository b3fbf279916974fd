import { messageOf } from "../../protocol/refusal.ts";
import type { Events, Happening } from "./events.ts";

const MAX_MESSAGES = 1000;
const MAX_MESSAGE_LENGTH = 2000;

export type EngineProblem = Omit<Extract<Happening, { type: "problem" }>, "type">;

/** The log's link to the outside: where it goes besides memory, and what it cannot work out for itself. */
export interface LogSink {
  /** Where in the app's script an error was thrown, as `file:line:column`. */
  placeOf?(error: unknown): string | undefined;
  message?(text: string): void;
  problem?: ((problem: EngineProblem) => void) | undefined;
}

/** The engine's recent messages, and the one way by which trouble reaches whoever runs it. */
export class Log {
  readonly messages: string[] = [];
  readonly #reported = new Set<string>();
  readonly #events: Events;
  readonly #sink: LogSink;

  constructor(events: Events, sink: LogSink = {}) {
    this.#events = events;
    this.#sink = sink;
  }

  write(text: string): void {
    const message = text.slice(0, MAX_MESSAGE_LENGTH);
    if (this.messages.push(message) > MAX_MESSAGES) this.messages.shift();
    this.#events.emit?.({ type: "log", message });
    this.#sink.message?.(message);
  }

  problem(source: EngineProblem["source"], message: string): void {
    this.#tell({ source, message });
  }

  /** Points out something in a template that is probably not meant, but that ludic reads without complaint. */
  warn(message: string): void {
    this.#tell({ source: "template", message, warning: true });
  }

  /** True the first time that it is asked about a text, and again after the problems have been forgotten. */
  isNew(text: string): boolean {
    if (this.#reported.has(text)) return false;
    if (this.#reported.size >= MAX_MESSAGES) this.forgetProblems();
    this.#reported.add(text);
    return true;
  }

  forgetProblems(): void {
    this.#reported.clear();
  }

  scriptThrew(what: string, error: unknown): void {
    const place = this.#sink.placeOf?.(error);
    this.problem("script", `${place ? `${place}: ` : ""}${what} threw: ${messageOf(error)}`);
  }

  /** Runs a piece of the app's script. If it throws or its promise rejects, that is reported and the engine goes on. */
  guard<Result>(what: string, run: () => Result): Result | undefined {
    const report = (error: unknown) => this.scriptThrew(what, error);
    try {
      const result = run();
      if (result instanceof Promise) result.catch(report);
      return result;
    } catch (error) {
      report(error);
      return undefined;
    }
  }

  /** Reports a problem. Each is reported only once, although whatever causes it may run every frame. */
  #tell(problem: EngineProblem): void {
    if (!this.isNew(problem.message)) return;
    this.write(problem.message);
    this.#events.emit?.({ type: "problem", ...problem });
    this.#sink.problem?.(problem);
  }
}
