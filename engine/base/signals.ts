import { nearest } from "../../protocol/nearest.ts";
import { Refusal } from "../../protocol/refusal.ts";
import type { Adapters } from "./adapters.ts";
import type { Events } from "./events.ts";
import type { Log } from "./log.ts";
import { Nesting, TOO_LONG } from "./nesting.ts";

/** Where a signal came from. Links pass it on. */
interface Origin {
  /** The window whose input caused it, if any. */
  readonly window?: string | undefined;
  /** Whether a request sent it, and not the game. */
  readonly fromClient?: boolean | undefined;
}

export interface Signal extends Origin {
  readonly path: string;
  readonly tag: number;
  /** The path after the part that was listened to, without its leading backslash. */
  readonly rest: string;
}

type SignalListener = (signal: Signal) => void;

interface Link {
  readonly target: string;
  /** The tag to send. If it is undefined, the link passes on the tag of the signal that it heard. */
  readonly tag: number | undefined;
  /** Whether the link also keeps the signal from the listeners of its shorter paths. */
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
  /** How each path that has listeners or links was first spelt. */
  readonly #spellings = new Map<string, string>();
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
    if (targets?.size === 0 && !this.#listeners.has(key)) this.#spellings.delete(key);
  }

  send(path: string, tag = 0, origin: Origin = {}): void {
    this.#nesting.inside(() => {
      const limit = this.#nesting.next();
      if (limit) {
        const why = limit === "time" ? TOO_LONG : "its links or listeners keep sending one another";
        return this.#log.problem("engine", `signal ${path} was dropped: ${why}`);
      }
      this.#events.emit?.({ type: "signal", path, tag });
      if (origin.fromClient && this.#events.emit && this.hearerCount(path) === 0) this.#reportUnheard(path);
      this.#deliver(path, tag, origin);
    });
  }

  /** Takes the calls to queued listeners that are due. What they send in turn waits for the next time. */
  takeQueued(): readonly (() => void)[] {
    return this.#queued.splice(0).map(({ deliver }) => deliver);
  }

  /** Whether a queued listener has yet to be called: one of exactly this path, or with no path any. */
  isQueued(path?: string): boolean {
    return this.#queued.some((each) => each.path === (path ?? each.path));
  }

  /** How many listeners and links a signal would reach. */
  hearerCount(path: string): number {
    const countAt = (key: string) => (this.#listeners.get(key)?.length ?? 0) + (this.#links.get(key)?.size ?? 0);
    return this.#prefixesOf(path).reduce((count, prefix) => count + countAt(prefix.toLowerCase()), 0);
  }

  #deliver(path: string, tag: number, origin: Origin): void {
    for (const prefix of this.#prefixesOf(path)) {
      const key = prefix.toLowerCase();
      for (const listener of this.#listeners.get(key) ?? [])
        listener({ path, tag, ...origin, rest: path.slice(prefix.length + 1) });
      const links = [...(this.#links.get(key)?.values() ?? [])];
      for (const link of links) this.send(link.target, link.tag ?? tag, { fromClient: origin.fromClient });
      if (links.some((link) => link.redirects)) return;
    }
  }

  /** The path and each shorter one, but for those that are longer than any that is listened to. */
  #prefixesOf(path: string): string[] {
    const prefixes: string[] = [];
    let end = path.length <= this.#longestKey ? path.length : path.lastIndexOf("\\", this.#longestKey);
    for (; end > 0; end = path.lastIndexOf("\\", end - 1)) prefixes.push(path.slice(0, end));
    return prefixes;
  }

  /** Each path that is heard is compared with as many parts of the unheard one, whose slashes may lean the wrong way. */
  #reportUnheard(path: string): void {
    const parts = path.split(/[\\/]+/, MAX_DEPTH);
    const guesses = [...this.#spellings.values()].flatMap((heard) => {
      const count = heard.split("\\").length;
      return nearest(parts.slice(0, count).join("\\"), [heard]) ? [[heard, ...parts.slice(count)].join("\\")] : [];
    });
    const meant = nearest(parts.join("\\"), guesses);
    this.#events.emit?.({ type: "signal-lost", path, message: "nothing hears it", ...(meant && { nearest: meant }) });
  }

  #keyFor(path: string): string {
    this.#longestKey = Math.max(this.#longestKey, path.length);
    const key = path.toLowerCase();
    if (!this.#spellings.has(key)) this.#spellings.set(key, path);
    return key;
  }
}
