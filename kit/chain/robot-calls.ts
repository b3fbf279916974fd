import { EOL } from "node:os";
import type { DialectName } from "../../protocol/dialect-table.ts";
import { getOrAdd } from "../../protocol/maps.ts";
import { dialectNamed } from "../../protocol/robot/dialect.ts";
import { type IncomingAnswer, readAnswers } from "../../protocol/robot/read-answers.ts";
import { readRequests, type WireRequest } from "../../protocol/robot/read-requests.ts";
import { type WireAnswer, writeAnswer } from "../../protocol/robot/write-answers.ts";
import type { Call, Reply } from "./chain.ts";

/** Several interceptors read each batch, which may hold a great many requests. */
const requestsByCall = new WeakMap<Call, readonly WireRequest[]>();

export function requestsOf(call: Call): readonly WireRequest[] {
  return getOrAdd(requestsByCall, call, () => readOrNone(call.text));
}

function readOrNone(batch: string): readonly WireRequest[] {
  try {
    return readRequests(batch) ?? [];
  } catch {
    // The batch is over a limit, which the endpoint says in its answer.
    return [];
  }
}

export function answersIn(text: string): IncomingAnswer[] {
  try {
    return readAnswers(text);
  } catch {
    // Another engine may write anything. The client gets it as it is, and its requests count as unanswered.
    return [];
  }
}

/** Writes answers that the kit gives in the engine's place, as that engine would write them. */
export type WriteReply = (answers: readonly WireAnswer[]) => Reply;

function writerWith(byteOrderMark: string, newline: string): WriteReply {
  return (answers) => ({ text: byteOrderMark + answers.map((answer) => writeAnswer(answer, newline)).join("") });
}

export function replyWriter(dialect: DialectName): WriteReply {
  return writerWith(dialectNamed(dialect).byteOrderMark, EOL);
}

/** Writes answers with the byte order mark and the line ends of the game that wrote this file. */
export function writerLike(file: string): WriteReply {
  return writerWith(file.startsWith("\uFEFF") ? "\uFEFF" : "", file.endsWith("\r\n") ? "\r\n" : "\n");
}

/** The answers of several replies as one file, which has a byte order mark only at its start. */
export function joinReplies(replies: readonly Reply[]): Reply {
  const texts = replies.flatMap(({ text }) => text || []);
  return { text: texts.map((text, index) => (index === 0 ? text : text.replace(/^\uFEFF/, ""))).join("") };
}
