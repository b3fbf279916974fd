import type { Call } from "../chain/chain.ts";
import type { Forwarded, Forwarder } from "../chain/forwarder.ts";
import type { WriteReply } from "../chain/robot-calls.ts";
import type { OurEngine } from "./our-engine.ts";

/** Reaches our own engine, which keeps a poll open for follow-ups. A batch thus takes the same frames as it would whole. */
export class EngineForwarder implements Forwarder {
  readonly #endpoint: () => OurEngine;
  /** The engine that has polled for us. One that a reset has just made must poll before it runs a request. */
  #polled: OurEngine | undefined;
  #rank = 0;

  /** A reset replaces the endpoint. */
  constructor(
    endpoint: () => OurEngine,
    readonly writeReply: WriteReply,
  ) {
    this.#endpoint = endpoint;
  }

  admit(call: Call, start: () => void): void {
    const endpoint = this.#endpoint();
    const onPoll = (): void => {
      this.#polled = endpoint;
      start();
    };
    if (endpoint.hasEnded) start();
    else endpoint.loaded.engine.followUps.atNextPoll(onPoll);
    endpoint.keepGoing(call);
  }

  send(forwarded: Forwarded): void {
    if (forwarded.isRepeat || this.#polled !== this.#endpoint()) this.admit(forwarded.call, () => this.#run(forwarded));
    else this.#run(forwarded);
  }

  finish(): void {
    this.#endpoint().loaded.engine.closePoll();
  }

  #run({ request, call, onAnswer, onPostponed }: Forwarded): void {
    const endpoint = this.#endpoint();
    if (endpoint.hasEnded) {
      onAnswer(undefined, this.#rank);
      return;
    }
    const { followUps } = endpoint.loaded.engine;
    let isAnswered = false;
    // No frame is under way after a wrapper that took real time. The next must wait for the requests that follow at once.
    if (!followUps.isPollOpen) setImmediate(() => endpoint.keepGoing({ runsFrames: call.runsFrames && !isAnswered }));
    followUps.followUp(request, {
      onPostponed,
      onAnswer: (answer) => {
        isAnswered = true;
        onAnswer(answer, ++this.#rank);
      },
    });
  }
}
