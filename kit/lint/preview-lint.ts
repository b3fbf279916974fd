import type { PreviewEvent } from "../../protocol/preview/read-events.ts";
import type { PreviewWireHappening } from "../journal/happenings.ts";
import type { Findings } from "./findings.ts";
import { PREVIEW_RULES, type PreviewWatcher } from "./preview-rules.ts";
import { readRequest, Story } from "./story.ts";

/** Puts each request together with its reply, and shows the pair to the rules. One of these judges one host's life. */
export class PreviewLint {
  readonly #story = new Story();
  readonly #watchers: readonly PreviewWatcher[];
  #request: { line: string; notUtf8?: boolean } = { line: "" };
  #events: PreviewEvent[] = [];

  constructor(findings: Findings) {
    this.#watchers = findings.watch(PREVIEW_RULES, this.#story);
  }

  hear(happening: PreviewWireHappening): void {
    if (happening.type === "request") {
      this.#request = happening;
      this.#events = [];
    } else if (happening.type === "event") this.#events.push(happening);
    else if (!happening.lines.at(-1)?.startsWith("fail ")) {
      const { line, notUtf8 = false } = this.#request;
      const exchange = { ...readRequest(line), notUtf8, events: this.#events };
      for (const watcher of this.#watchers) watcher.exchange(exchange);
      this.#story.add(exchange);
    }
  }

  finish(): void {
    for (const watcher of this.#watchers) watcher.finish?.();
  }
}
