import { commandNamed } from "../../protocol/robot/commands.ts";
import type { IncomingAnswer } from "../../protocol/robot/read-answers.ts";
import { toWireAnswer } from "../../protocol/robot/read-answers.ts";
import type { WireRequest } from "../../protocol/robot/read-requests.ts";
import { writerLike } from "../chain/robot-calls.ts";
import type { Look } from "./looks.ts";

/** One item of a batch that is sent to the game: a look, a request of the client's, or one added for the client's sake. */
export type BatchStep = { look: Look } | { request: WireRequest; isClients: boolean };

export const isInput = ({ command }: WireRequest) => /^(input|mouse|key)\./.test(command);

/** Whether a request is answered only once its input has been applied. */
export const isWaitedFor = (request: WireRequest) =>
  isInput(request) && !/^(0|no?|false|off)$/i.test(request.params.get("WAIT") ?? "");

/** A game's own command may do anything. */
export const mayChangeGame = ({ command }: WireRequest) =>
  commandNamed(command)?.effect !== "reads" && command !== "understudy.mark";

/** A request that the client did not send, with some of the parameters of one that it did. */
export function addedRequest(command: string, { params }: WireRequest, kept: readonly string[]): BatchStep {
  return {
    request: { id: "", command, params: new Map([...params].filter(([name]) => kept.includes(name))) },
    isClients: false,
  };
}

/** A press that moves first is sent as the same two operations apart, so that a look can tell what it is about to hit. */
export function splitMove(request: WireRequest): { move?: BatchStep; rest: WireRequest } {
  const { command, params } = request;
  const hasPoint =
    ["X", "Y"].every((name) => /^-?\d{1,9}$/.test(params.get(name) ?? "")) &&
    /^(|canvas|client)$/i.test(params.get("SPACE") ?? "");
  if (!hasPoint || !/^mouse\.(down|up|click)$/.test(command)) return { rest: request };
  const rest = { ...request, params: new Map([...params].filter(([name]) => name !== "X" && name !== "Y")) };
  return { move: addedRequest("mouse.move", request, ["X", "Y", "SPACE", "WINDOW"]), rest };
}

/** The client's answers under its own IDs, with the game's byte order mark and line ends. */
export function asWritten(
  text: string,
  answers: readonly IncomingAnswer[],
  clientsIds: ReadonlyMap<string, string>,
): string {
  const own = answers.flatMap((answer) => {
    const id = clientsIds.get(answer.id);
    return id === undefined ? [] : toWireAnswer({ ...answer, id });
  });
  return own.length > 0 ? writerLike(text)(own).text : "";
}
