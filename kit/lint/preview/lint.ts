import type { PreviewEvent } from "../../../protocol/preview/read-events.ts";
import { textOfWord } from "../../../protocol/preview/words.ts";
import type { PreviewWireHappening } from "../../journal/happenings.ts";
import type { Findings } from "../findings.ts";
import { HostState, readRequest } from "./host-state.ts";
import type { HostWatcher, StudioWatcher } from "./rule.ts";
import { HOST_RULES, STUDIO_RULES } from "./table.ts";

/**
 * A leftover is a mistake only in a host that the studio `closed`. It must replace one that `died`. One is `abandoned`
 * when the session itself ends it or ends with it.
 */
export type HostEnding = "closed" | "died" | "abandoned";

/** Judges one studio, however many hosts it starts. A session with a single host gives it no number. */
export class PreviewLint {
  readonly #findings: Findings;
  readonly #watchers: readonly StudioWatcher[];
  readonly #hosts = new Map<number | undefined, HostLint>();

  constructor(findings: Findings) {
    this.#findings = findings;
    this.#watchers = findings.watch(STUDIO_RULES, undefined);
  }

  /** `folder` is the host's working directory. */
  beginHost(host: number | undefined, folder: string, addedRequests: readonly string[]): void {
    const state = new HostState(folder, addedRequests);
    const spanning = this.#watchers.map((watcher) => watcher.watchHost(state));
    this.#hosts.set(host, new HostLint(state, [...spanning, ...this.#findings.watch(HOST_RULES, state)]));
  }

  hear(happening: PreviewWireHappening): void {
    this.#hosts.get(happening.host)?.hear(happening);
  }

  endHost(host: number | undefined, ending: HostEnding): void {
    this.#hosts.get(host)?.end(ending);
    this.#hosts.delete(host);
  }

  /** The last host has ended. */
  finish(): void {
    for (const watcher of this.#watchers) watcher.finish?.();
  }
}

/** Puts each request to one host together with its reply, and shows the pair to the rules. */
class HostLint {
  readonly #state: HostState;
  readonly #watchers: readonly HostWatcher[];
  #request: { line: string; notUtf8?: boolean } = { line: "" };
  #events: PreviewEvent[] = [];

  constructor(state: HostState, watchers: readonly HostWatcher[]) {
    this.#state = state;
    this.#watchers = watchers;
  }

  hear(happening: PreviewWireHappening): void {
    if (happening.type === "request") {
      this.#request = happening;
      this.#events = [];
    } else if (happening.type === "event") this.#events.push(happening);
    else if (happening.type === "answer") this.#judge(happening.lines, happening.missingKeys);
  }

  end(ending: HostEnding): void {
    for (const watcher of this.#watchers) {
      if (ending === "closed") watcher.finish?.();
      if (ending === "died") watcher.died?.();
    }
  }

  #judge(lines: readonly string[], missingKeys: readonly string[] = []): void {
    const { line, notUtf8 = false } = this.#request;
    const exchange = { notUtf8, lines, missingKeys, events: this.#events, ...readRequest(line) };
    const [, why] = /^fail\s+(.*)/.exec(lines.at(-1) ?? "") ?? [];
    for (const watcher of this.#watchers) {
      if (why === undefined) watcher.exchange?.(exchange);
      else watcher.refused?.(exchange, textOfWord(why));
    }
    if (why === undefined) this.#state.add(exchange);
  }
}
