import { failLine } from "../../protocol/preview/write-words.ts";
import type { Endpoint, Send } from "../chain/chain.ts";

/** The hosts that one studio has started, as one endpoint. A call goes to the host that it names. */
export class HostPool implements Endpoint {
  hasEnded = false;
  /** The host that the studio asked last. It takes the inspector's calls, which name none. */
  latest: Endpoint | undefined;
  readonly #hosts = new Map<number, Endpoint>();
  #framesOfRemoved = 0;
  #finish = (): void => {};
  readonly finished = new Promise<void>((resolve) => {
    this.#finish = resolve;
  });

  get frames(): number {
    return [...this.#hosts.values()].reduce((sum, host) => sum + host.frames, this.#framesOfRemoved);
  }

  add(number: number, host: Endpoint): void {
    this.#hosts.set(number, host);
    if (this.hasEnded) host.stop();
  }

  async remove(number: number): Promise<void> {
    const host = this.#hosts.get(number);
    host?.stop();
    await host?.finished;
    this.#framesOfRemoved += host?.frames ?? 0;
    this.#hosts.delete(number);
  }

  readonly send: Send = (call, respond) => {
    const host = call.host === undefined ? this.latest : this.#hosts.get(call.host);
    this.latest = host ?? this.latest;
    if (host) host.send(call, respond);
    else respond({ text: failLine("the studio has no host running") });
  };

  stop(): void {
    this.hasEnded = true;
    void Promise.all([...this.#hosts.keys()].map((number) => this.remove(number))).then(this.#finish);
  }
}
