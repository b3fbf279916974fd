import { Refusal } from "../../protocol/refusal.ts";
import type { Adapters } from "./adapters.ts";
import type { Events } from "./events.ts";
import type { Log } from "./log.ts";
import { Nesting, TOO_LONG } from "./nesting.ts";

export interface Signal {
  readonly path: string;
  readonly tag: number;
  /** The path after the part that was listened to, without its leading backslash. */
  readonly rest: string;
  /** The window whose input caused it, if any. */
  readonly window: string | undefined;
}

type SignalListener = (signal: Signal) => void;

interface Link {
  readonly target: string;
  /** Undefined keeps the tag of the signal that was sent. */
  readonly tag: number | undefined;
  /** Also keeps the signal from the listeners of its shorter paths. */
  readonly redirects: boolean;
}

/** Links and listeners can form a circle. These bound how deep it goes and how widely it spreads. */
const MAX_DEPTH = 64;
const MAX_CONSEQUENCES = 100_000;

const MAX_LINKS = 10_000;
const MAX_LINK_LENGTH = 2000;

/** Paths are split by `\` and ignore case. Listeners of the whole path come first, then those of each shorter one. */
export class Signals {
  readonly #listeners = new Map<string, readonly SignalListener[]>();
  /** By path, then by target. */
  readonly #links = new Map<string, Map<string, Link>>();
  #linkCount = 0;
  readonly #queued: { readonly path: string; readonly deliver: () => void }[] = [];
  #longestKey = 0;
  readonly #nesting: Nesting;
  readonly #events: Events;
  readonly #log: Log;

  constructor(events: Events, log: Log, cpuMs: Adapters["cpuMs"]) {
    this.#nesting = new Nesting({ depth: MAX_DEPTH, count: MAX_CONSEQUENCES }, cpuMs);
    this.#events = events;
    this.#log = log;
  }

  /** The listener runs inside `send`. Returns the function that removes it. */
  listen(path: string, listener: SignalListener): () => void {
    const key = this.#keyFor(path);
    this.#listeners.set(key, [...(this.#listeners.get(key) ?? []), listener]);
    return () => void this.#listeners.set(key, this.#listeners.get(key)?.filter((each) => each !== listener) ?? []);
  }

  /** The listener runs when the frame next takes what is queued. */
  listenQueued(path: string, listener: SignalListener): () => void {
    return this.listen(path, (signal) => {
      if (this.#queued.length < MAX_CONSEQUENCES) this.#queued.push({ path, deliver: () => listener(signal) });
      else this.#log.problem("engine", `signal ${path} was dropped: ${MAX_CONSEQUENCES} are queued already`);
    });
  }

  /** Whether a listener or a link would get a signal with this path. */
  isHeard(path: string): boolean {
    const parts = path
      .slice(0, this.#longestKey + 1)
      .toLowerCase()
      .split("\\");
    const keys = parts.map((_, at) => parts.slice(0, at + 1).join("\\"));
    return keys.some((key) => this.#listeners.get(key)?.length || this.#links.has(key));
  }

  link(path: string, link: Link): void {
    if (Math.max(path.length, link.target.length) > MAX_LINK_LENGTH) {
      throw new Refusal(`a linked path is limited to ${MAX_LINK_LENGTH} characters`);
    }
    this.unlink(path, link.target);
    if (this.#linkCount >= MAX_LINKS) throw new Refusal(`links are limited to ${MAX_LINKS}`);
    const key = this.#keyFor(path);
    this.#links.set(key, (this.#links.get(key) ?? new Map<string, Link>()).set(link.target.toLowerCase(), link));
    this.#linkCount++;
  }

  unlink(path: string, target: string): void {
    const key = path.toLowerCase();
    const targets = this.#links.get(key);
    if (targets?.delete(target.toLowerCase())) this.#linkCount--;
    if (targets?.size === 0) this.#links.delete(key);
  }

  send(path: string, tag = 0, window?: string): void {
    this.#nesting.inside(() => {
      const limit = this.#nesting.next();
      if (limit) {
        const why = limit === "time" ? TOO_LONG : "its links or listeners keep sending one another";
        return this.#log.problem("engine", `signal ${path} was dropped: ${why}`);
      }
      this.#events.emit?.({ type: "signal", path, tag });
      this.#deliver(path, tag, window);
    });
  }

  /** Takes the calls to queued listeners that are due. What they send in turn waits for the next time. */
  takeQueued(): readonly (() => void)[] {
    return this.#queued.splice(0).map(({ deliver }) => deliver);
  }

  /** Whether a queued listener of exactly this path has yet to be called. */
  isQueued(path: string): boolean {
    return this.#queued.some((each) => each.path === path);
  }

  #deliver(path: string, tag: number, window: string | undefined): void {
    let end = path.length <= this.#longestKey ? path.length : path.lastIndexOf("\\", this.#longestKey);
    for (; end > 0; end = path.lastIndexOf("\\", end - 1)) {
      const key = path.slice(0, end).toLowerCase();
      for (const listener of this.#listeners.get(key) ?? []) listener({ path, tag, window, rest: path.slice(end + 1) });
      const links = [...(this.#links.get(key)?.values() ?? [])];
      for (const link of links) this.send(link.target, link.tag ?? tag);
      if (links.some((link) => link.redirects)) return;
    }
  }

  #keyFor(path: string): string {
    this.#longestKey = Math.max(this.#longestKey, path.length);
    return path.toLowerCase();
  }
}
