import type { Host } from "../../host/host.ts";
import { type StartHostOptions, startHost } from "../../host/node/start-host.ts";
import { type Endpoint, type Send, WireBytes } from "../chain/chain.ts";
import { loadFont } from "./load-font.ts";

export interface OurHostOptions extends Pick<StartHostOptions, "dialect" | "folder" | "defaultFont"> {
  /** The folder of a `font.json` to measure text with. */
  readonly font?: string | undefined;
  /** @internal A Yoga to share with other hosts. */
  readonly lines?: StartHostOptions["lines"];
  /** @internal */
  readonly additions?: StartHostOptions["additions"];
  readonly onProblem?: ((message: string) => void) | undefined;
}

/** Our ui-preview host, in this process. */
export class OurHost implements Endpoint {
  frames = 0;
  /** The translation keys that the host has not found for the request that it is answering. */
  readonly #missingKeys: Set<string>;
  #isStopped = false;
  #finish = (): void => {};
  readonly finished = new Promise<void>((resolve) => {
    this.#finish = resolve;
  });

  /** As with the real host, a font that cannot be read is only complained of. */
  static async open({ font, onProblem, ...options }: OurHostOptions): Promise<OurHost> {
    const missingKeys = new Set<string>();
    const host = await startHost({ ...options, onMissingKey: (key) => missingKeys.add(key) });
    if (font !== undefined) await loadFont(font, (line) => host.answer(line), onProblem);
    return new OurHost(host, missingKeys);
  }

  constructor(
    readonly host: Host,
    missingKeys = new Set<string>(),
  ) {
    this.#missingKeys = missingKeys;
  }

  get hasEnded(): boolean {
    return this.#isStopped || this.host.ended;
  }

  readonly send: Send = async (call, respond) => {
    const answer = await this.host.reply(call.text);
    const reply = typeof answer === "string" ? { text: answer } : new WireBytes(answer);
    if (this.#missingKeys.size > 0) Object.assign(reply, { missingKeys: [...this.#missingKeys] });
    this.#missingKeys.clear();
    if (typeof answer !== "string") this.frames++;
    respond(reply);
    if (this.host.ended) this.stop();
  };

  stop(): void {
    this.#isStopped = true;
    this.#finish();
  }
}
