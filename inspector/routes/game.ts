import type { FastifyInstance } from "fastify";
import type { GameSession } from "../../kit/session/game-session.ts";
import { readAnswers } from "../../protocol/robot/read-answers.ts";
import { type RequestParameters, writeBatch } from "../../protocol/robot/write-requests.ts";
import type { CommandHelp } from "../api.ts";
import { HttpError } from "../server/errors.ts";
import { FLAG, fields, listOf, TEXT } from "../server/schemas.ts";

interface Batch {
  readonly text?: string;
  readonly requests?: readonly { id?: string | number; command: string; params?: RequestParameters }[];
  readonly runFrames?: boolean;
  readonly console?: boolean;
}

const PARAMS = { type: "object", additionalProperties: { type: ["string", "number", "boolean"] } };
const REQUEST = fields({ command: TEXT }, { id: { type: ["string", "integer"] }, params: PARAMS });
const BATCH = fields({}, { text: TEXT, requests: listOf(REQUEST), runFrames: FLAG, console: FLAG });

/** The routes that speak the Robot API, to our engine or to someone else's. */
export function addGameRoutes(api: FastifyInstance, game: GameSession): void {
  api.get("/commands", (): { commands: CommandHelp[] } => ({
    commands: game.commands.map(({ name, description, params = {} }) => ({ name, description, params })),
  }));

  api.post<{ Body: Batch }>("/batch", { schema: { body: BATCH } }, async ({ body }) => {
    if (game.hasEnded) throw new HttpError(409, "the game has exited");
    const text = await game[body.runFrames === false ? "post" : "send"](textOf(body), { fromConsole: body.console });
    return { answers: readAnswers(text), text };
  });
}

function textOf({ text, requests }: Batch): string {
  if (text !== undefined && !requests) return text;
  if (text !== undefined || !requests) throw new HttpError(400, "give either body.text or body.requests");
  return writeBatch(
    requests.map(({ id, command, params }, index) => ({ id: String(id ?? index + 1), command, parameters: params })),
  );
}
