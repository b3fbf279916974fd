import type { IncomingAnswer } from "../../protocol/robot/read-answers.ts";
import type { RequestParameters } from "../../protocol/robot/write-requests.ts";
import { RefusedError } from "../errors.ts";
import {
  type ParametersOf,
  type RobotCommandName,
  type RobotRequest,
  type RobotResult,
  type RobotResults,
  readResult,
  toRawRequest,
} from "./commands.ts";
import { Connection, type RawRequest, type RobotClientOptions } from "./connection.ts";
import type { SceneInfo } from "./read-state.ts";
import type { TreeEntry, UiElement } from "./read-ui.ts";

/** The part of `RobotClient` in which a call is one batch. */
export class RobotRequests {
  protected readonly connection: Connection;

  constructor(options: RobotClientOptions = {}) {
    this.connection = new Connection(options);
  }

  /** How long this client waits for an answer or a condition, unless a call says otherwise. */
  get timeoutMs(): number {
    return this.connection.timeoutMs;
  }

  /** One of the protocol's commands. An error answer is thrown as a `RefusedError`. */
  async request<Name extends RobotCommandName>(
    command: Name,
    ...[parameters]: ParametersOf<Name>
  ): Promise<RobotResult<Name>> {
    const request = [command, parameters] as const;
    const [answer] = await this.connection.send([toRawRequest(request)]);
    return readResult(request, answer);
  }

  /** Several commands in one file. The results are in the requests' order; the first error answer is thrown. */
  async batch<const Requests extends readonly RobotRequest[]>(requests: Requests): Promise<RobotResults<Requests>> {
    const answers = await this.connection.send(requests.map(toRawRequest));
    return requests.map((request, index) => readResult(request, answers[index])) as RobotResults<Requests>;
  }

  /** Any command, such as a game's own. The answer comes back as written, also when it is an error. */
  async send(command: string, parameters: RequestParameters = {}): Promise<IncomingAnswer> {
    const [answer] = await this.connection.send([[command, parameters]]);
    return answer as IncomingAnswer;
  }

  /** As `send`, for several commands in one file. */
  sendBatch(requests: readonly RawRequest[]): Promise<IncomingAnswer[]> {
    return this.connection.send(requests);
  }

  element(name: string): Promise<UiElement> {
    return this.request("ui.element", { name });
  }

  /** As `element`, but gives undefined if there is no such element. */
  find(name: string): Promise<UiElement | undefined> {
    return unlessRefused(this.element(name), "element not found");
  }

  tree(scene?: string): Promise<TreeEntry[]> {
    return this.request("ui.tree", { scene });
  }

  /** The main window's scenes. The list is empty while the game is starting. */
  async scenes(): Promise<SceneInfo[]> {
    return (await unlessRefused(this.request("scenes"), "no scenes available")) ?? [];
  }
}

/** Gives undefined in place of a refusal whose message starts with `reason`. */
async function unlessRefused<Value>(result: Promise<Value>, reason: string): Promise<Value | undefined> {
  try {
    return await result;
  } catch (error) {
    if (error instanceof RefusedError && error.reason.startsWith(reason)) return undefined;
    throw error;
  }
}
