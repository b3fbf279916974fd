import { HostProcess } from "../../client/preview/host-process.ts";
import type { CommandLine, Ending } from "../../platform/process-tree.ts";
import { messageOf } from "../../protocol/refusal.ts";
import { bytesOf, type Endpoint, fromLatin1, NO_REPLY, type Send } from "../chain/chain.ts";
import { isFrame, nameOf } from "../chain/preview-calls.ts";
import { type TargetOptions, targetEnvironment } from "./target.ts";

/** Any ui-preview host, started by a command. Requests and replies pass byte for byte. */
export class TargetHost implements Endpoint {
  frames = 0;
  hasEnded = false;
  /** How the process ended. It is known once `finished` has resolved. */
  ending: Ending | undefined;
  readonly finished: Promise<void>;
  readonly #process: HostProcess;
  readonly #options: TargetOptions;
  #hasFailed = false;
  #unanswered = 0;

  constructor(command: CommandLine, options: TargetOptions & { readonly folder?: string | undefined }) {
    const { timeoutMs, folder: cwd } = options;
    this.#options = options;
    this.#process = new HostProcess(command, { timeoutMs, cwd, env: targetEnvironment(), encoding: "latin1" });
    this.finished = this.#process.ended.then((ending) => this.#onExit(ending));
  }

  readonly send: Send = async (call, respond) => {
    if (this.hasEnded) return respond(NO_REPLY);
    this.#unanswered++;
    const lines = await this.#process.send(Buffer.from(bytesOf(call)).toString("latin1")).catch((error) => {
      if (!this.hasEnded) this.#fail(`the target failed on ${messageOf(error)}`);
    });
    this.#unanswered--;
    // The client of a host that dies in the middle of a reply gets what there is of it, as it would with no relay.
    if (!lines) return respond({ ...fromLatin1(this.#process.unclaimedOutput), endsPeer: true });
    const reply = fromLatin1(`${lines.join("\n")}\n`);
    if (isFrame({ text: lines[0] ?? "" })) this.frames++;
    if (nameOf(call) === "quit" && lines.at(-1)?.startsWith("ok")) this.stop();
    respond(reply);
  };

  stop(): void {
    this.hasEnded = true;
    void this.#process.close();
  }

  #onExit(ending: Ending): void {
    const stderr = this.#process.stderrTail.trimEnd();
    // A host that is closed gets only a moment to go before it is killed, which is no failure of its own.
    const hasFailed = this.hasEnded ? ending.status !== null && ending.status !== 0 : true;
    this.ending = ending;
    if (hasFailed && this.#unanswered === 0) this.#fail(`the target ${ending.description}${stderr && `\n${stderr}`}`);
    else if (stderr && !this.#hasFailed && this.#unanswered === 0) this.#options.onProblem(stderr);
    this.hasEnded ||= this.#unanswered === 0;
  }

  #fail(message: string): void {
    if (!this.#hasFailed) this.#options.onFailure(message);
    this.#hasFailed = true;
    this.stop();
  }
}
