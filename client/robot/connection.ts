import pLimit from "p-limit";
import { asksForMetrics, DEFAULT_METRICS_FRAMES } from "../../protocol/robot/commands.ts";
import { type IncomingAnswer, MalformedAnswer, readAnswers } from "../../protocol/robot/read-answers.ts";
import { type RequestParameters, UnwritableRequest, writeBatch } from "../../protocol/robot/write-requests.ts";
import { type ClientTime, REAL_TIME, within } from "../deadline.ts";
import { ClientError, DEFAULT_TIMEOUT_MS, excerpt, TimeoutError } from "../errors.ts";
import { GameFiles } from "./game-files.ts";

/** Carries the text of a `robot_in.txt` to an engine, and brings back the text of its `robot_out.txt`. */
export type RobotExchange = (batchText: string) => string | Promise<string>;

export interface RobotClientOptions {
  /** The folder of the two files. By default `ROBOT_DIR`, or else the working directory. */
  readonly dir?: string | undefined;
  /** A function that reaches the game in place of the two files. */
  readonly exchange?: RobotExchange | undefined;
  /** How long to wait for an answer, beyond what its input takes to play, and for a condition. 10 s by default. */
  readonly timeoutMs?: number | undefined;
  /** The time in which conditions are waited for. Real time by default, and always for the wait for one answer. */
  readonly time?: ClientTime | undefined;
}

export type RawRequest = readonly [command: string, parameters?: RequestParameters];

/** Input is played one operation a frame, and a waiting command costs a poll. These two times allow for 30 fps. */
const FRAME_MS = 34;
const INPUT_COMMAND_MS = 300;

/** Sends batches one at a time, and matches answers to requests by ID. */
export class Connection {
  readonly timeoutMs: number;
  readonly time: ClientTime;
  readonly #transport: GameFiles | RobotExchange;
  readonly #oneAtATime = pLimit(1);
  /** A random prefix keeps this client's IDs apart from those of other clients that use the same files. */
  readonly #idPrefix: string;
  #lastId = 0;

  constructor({ dir, exchange, timeoutMs = DEFAULT_TIMEOUT_MS, time = REAL_TIME }: RobotClientOptions) {
    this.timeoutMs = timeoutMs;
    this.time = time;
    this.#transport = exchange ?? new GameFiles(dir ?? process.env.ROBOT_DIR ?? ".");
    this.#idPrefix = exchange ? "" : `${Math.random().toString(36).slice(2, 8)}-`;
  }

  /** The answers in the order of the requests, errors among them. */
  async send(requests: readonly RawRequest[], timeoutMs = this.timeoutMs): Promise<IncomingAnswer[]> {
    if (requests.length === 0) return [];
    const outgoing = requests.map(([command, parameters]) => {
      return { id: `${this.#idPrefix}${++this.#lastId}`, command, parameters };
    });
    const ids = outgoing.map(({ id }) => id);
    const allowanceMs = requests.reduce((sum, request) => sum + playingTimeMs(request), timeoutMs);
    try {
      requests.forEach(refuseTrimmedText);
      const batch = writeBatch(outgoing);
      return await this.#oneAtATime(() => this.#exchange(batch, ids, allowanceMs));
    } catch (cause) {
      const expected = [ClientError, MalformedAnswer, UnwritableRequest].some((type) => cause instanceof type);
      if (!expected) throw cause;
      const asked = excerpt([...new Set(requests.map(([command]) => command))].join(", "));
      const Failure = cause instanceof TimeoutError ? TimeoutError : ClientError;
      throw new Failure(`${asked && `${asked}: `}${(cause as Error).message}`, { cause });
    }
  }

  /** Lets go of the folder once the batches already sent are done. */
  close(): Promise<void> {
    return this.#oneAtATime(() => {
      if (this.#transport instanceof GameFiles) this.#transport.close();
    });
  }

  async #exchange(batch: string, ids: readonly string[], timeoutMs: number): Promise<IncomingAnswer[]> {
    const transport = this.#transport;
    let answers: IncomingAnswer[] = [];
    const isComplete = (text: string): boolean => {
      const byId = new Map(readAnswers(text).map((answer) => [answer.id, answer]));
      answers = ids.flatMap((id) => byId.get(id) ?? []);
      return answers.length === ids.length;
    };
    if (transport instanceof GameFiles) {
      await transport.exchange(batch, { timeoutMs, isComplete });
    } else if (!isComplete(await within(timeoutMs, transport(batch), `no answer within ${timeoutMs} ms`))) {
      throw new ClientError(`the game answered ${answers.length} of ${ids.length} requests`);
    }
    return answers;
  }
}

function parameterOf([, parameters = {}]: RawRequest, name: string): string {
  return String(Object.entries(parameters).find(([key]) => key.toUpperCase() === name)?.[1] ?? "");
}

/** How long a game may need for the request itself, beyond a prompt answer. */
export function playingTimeMs(request: RawRequest): number {
  const command = request[0].toLowerCase();
  const count = (name: string): number => Math.max(0, Number(parameterOf(request, name)) || 0);
  if (command === "fps" && asksForMetrics(parameterOf(request, "METRICS")))
    return (count("N") || DEFAULT_METRICS_FRAMES) * FRAME_MS;
  if (!/^(mouse|key)\./.test(command)) return 0;
  return INPUT_COMMAND_MS + count("HOLD") + parameterOf(request, "TEXT").length * FRAME_MS;
}

function refuseTrimmedText(request: RawRequest): void {
  if (request[0].toLowerCase() === "key.type" && /^[ \t]|[ \t]$/.test(parameterOf(request, "TEXT"))) {
    throw new UnwritableRequest("the game would drop the space at the start or end of TEXT");
  }
}
