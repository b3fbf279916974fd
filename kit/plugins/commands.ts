import { trim, type WireRequest } from "../../protocol/robot/read-requests.ts";
import type { WireAnswer } from "../../protocol/robot/write-answers.ts";
import type { CommandAnswer, CommandRequest } from "./api.ts";
import { expected, fieldsOf, listOfLines, oneLineOf } from "./checks.ts";
import type { Translation } from "./handler.ts";

/** The engine drops whatever comes before a key's first letter when it looks for `ID` and `CMD`. */
const UNWRITABLE_NAME = /[:\r\n]|^[^A-Z]*(ID|CMD)$/;

function paramsOf(given: unknown): Map<string, string> {
  const params = new Map<string, string>();
  for (const [written, value] of Object.entries(fieldsOf(given, "params must be an object"))) {
    const name = trim(written).toUpperCase();
    if (UNWRITABLE_NAME.test(name)) throw new TypeError(`${JSON.stringify(written)} cannot name a parameter`);
    if (typeof value === "boolean") params.set(name, value ? "yes" : "no");
    else if (typeof value === "number") params.set(name, String(value));
    else if (value !== undefined) params.set(name, trim(oneLineOf(value, `the parameter ${name}`)));
  }
  return params;
}

/** How the Robot API looks to a plug-in. */
export const ROBOT_TRANSLATION: Translation<WireRequest, WireAnswer> = {
  showRequest: ({ id, command, params }): CommandRequest => ({ id, command, params: Object.fromEntries(params) }),

  showAnswer: (answer): CommandAnswer =>
    answer.status === "OK"
      ? { ok: true, message: "", lines: answer.body }
      : { ok: false, message: answer.message, lines: [] },

  takeRequest(given, { id }) {
    const { command, params = {} } = fieldsOf(given, "next takes { command, params }");
    const name = trim(oneLineOf(command, "the command that is given to next")).toLowerCase();
    return { id, command: name || expected("next needs a command", command), params: paramsOf(params) };
  },

  takeAnswer(given, { id }) {
    const { ok, message = "", lines = [] } = fieldsOf(given, "a handler must return { ok, message, lines }");
    if (typeof ok !== "boolean") expected("an answer's ok must be true or false", ok);
    if (!ok) return { id, status: "ERROR", message: String(message) };
    const body = listOfLines(lines, "an answer's lines");
    // A real game writes a caption's own `===` line too, and clients cope with that unless an `ID` line follows.
    if (body.some((line, at) => line === "===" && (body[at + 1] ?? "ID:").startsWith("ID:"))) {
      throw new TypeError("an answer's lines must leave out the === that ends it");
    }
    return { id, status: "OK", body };
  },

  refusal: (message, { id }) => ({ id, status: "ERROR", message }),
};
