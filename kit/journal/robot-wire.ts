import { isUtf8 } from "node:buffer";
import { getOrAdd } from "../../protocol/maps.ts";
import { Queue } from "../../protocol/queue.ts";
import { toWireAnswer } from "../../protocol/robot/read-answers.ts";
import type { Interceptor } from "../chain/chain.ts";
import { answersIn, requestsOf } from "../chain/robot-calls.ts";
import { originOf, type RobotWireHappening } from "./happenings.ts";

interface OpenRequest {
  readonly serial: number;
  readonly id: string;
  readonly command: string;
  isClosed: boolean;
}

/** The unanswered requests by ID, which a client may repeat. */
type OpenRequests = Map<string, Queue<OpenRequest>>;

/** Tells what passes on the Robot wire, whichever engine is behind it. */
export function watchRobotWire(
  tell: (happening: RobotWireHappening) => void,
  hasUnreadAnswer: () => boolean,
): Interceptor {
  let lastSerial = 0;
  // Batches that overlap in the files share one answer file.
  const openInFiles: OpenRequests = new Map();

  return (call, respond, next) => {
    const open: OpenRequests = call.via === "transport" ? openInFiles : new Map();
    const origin = originOf(call);
    const garbled = call.bytes && !isUtf8(call.bytes) ? { notUtf8: true } : undefined;
    tell({ type: "batch", ids: requestsOf(call).map(({ id }) => id), ...garbled, ...origin });
    const requests = requestsOf(call).map(({ id, command, params }) => {
      const request = { serial: ++lastSerial, id, command, isClosed: false };
      getOrAdd(open, id, () => new Queue()).push(request);
      tell({ type: "request", serial: request.serial, id, command, params: Object.fromEntries(params), ...origin });
      return request;
    });

    next(call, (reply) => {
      const answers = answersIn(reply.text);
      for (const answer of answers) {
        const { serial = 0, command = "" } = close(open, answer.id) ?? {};
        tell({ type: "answer", serial, command, ...toWireAnswer(answer), ...origin });
      }
      for (const { id, command } of requests.filter(({ isClosed }) => !isClosed)) {
        close(open, id);
        tell({ type: "request-dropped", id, reason: command ? "shutdown" : "no-command", ...origin });
      }
      const overwroteUnread = call.via === "transport" && hasUnreadAnswer();
      if (reply.text) tell({ type: "answers-written", count: answers.length, overwroteUnread });
      respond(reply);
    });
  };
}

function close(open: OpenRequests, id: string): OpenRequest | undefined {
  const request = open.get(id)?.shift();
  if (open.get(id)?.length === 0) open.delete(id);
  if (request) request.isClosed = true;
  return request;
}
