import type { FastifyInstance } from "fastify";
import { keyNamed } from "../../engine/input/keys.ts";
import { BUTTONS } from "../../engine/input/operation.ts";
import { readAnswers } from "../../protocol/robot/read-answers.ts";
import { type RequestParameters, writeBatch } from "../../protocol/robot/write-requests.ts";
import type { Answer, InputEvent } from "../api.ts";
import { asConflict, HttpError } from "../server/errors.ts";
import { FLAG, fields, integer, kinds, listOf, TEXT } from "../server/schemas.ts";
import type { EngineSubject } from "../subject/engine-subject.ts";
import { stateOf } from "./looking.ts";

/** Ten minutes of game time. Nothing else is answered while frames are stepped. */
const MAX_STEP_MS = 600_000;
const MAX_STEP_FRAMES = 36_000;

interface Batch {
  readonly text?: string;
  readonly requests?: readonly { id?: string | number; command: string; params?: RequestParameters }[];
  readonly runFrames?: boolean;
}

const PARAMS = { type: "object", additionalProperties: { type: ["string", "number", "boolean"] } };
const REQUEST = fields({ command: TEXT }, { id: { type: ["string", "integer"] }, params: PARAMS });
const BATCH = fields({}, { text: TEXT, requests: listOf(REQUEST), runFrames: FLAG });

const STEP = fields(
  {},
  { frames: integer(0, MAX_STEP_FRAMES), ms: { type: "number", minimum: 0, maximum: MAX_STEP_MS } },
);

const INT32 = integer(-(2 ** 31), 2 ** 31 - 1);
const EVENT = kinds({
  move: { x: INT32, y: INT32 },
  button: { button: { enum: BUTTONS }, down: FLAG },
  wheel: { delta: INT32 },
  key: { key: TEXT, down: FLAG },
  text: { text: { ...TEXT, maxLength: 1000 } },
});
const INPUT = fields({ events: { ...listOf(EVENT), maxItems: 1000 } }, { window: TEXT });

export function addEngineRoutes(api: FastifyInstance, subject: EngineSubject): void {
  const { harness } = subject;

  api.addHook("preHandler", async () => {
    if (harness.engine.hasEnded) throw new HttpError(409, "the game has exited");
  });

  api.post<{ Body: Batch }>("/batch", { schema: { body: BATCH } }, async ({ body }) => {
    const batch = textOf(body);
    const text = await (body.runFrames === false ? harness.post(batch) : harness.send(batch));
    return { answers: readAnswers(text) satisfies Answer[], text };
  });

  api.post<{ Body: { frames?: number; ms?: number } }>(
    "/step",
    { schema: { body: STEP } },
    ({ body: { frames, ms } }) => {
      if (ms === undefined) harness.step(frames);
      else if (frames === undefined) harness.advance(ms);
      else throw new HttpError(400, "give body.frames or body.ms, not both");
      return stateOf(subject);
    },
  );

  for (const action of ["pause", "resume"] as const) {
    api.post(`/${action}`, () => {
      harness.runner[action]();
      return stateOf(subject);
    });
  }

  api.post<{ Body: { window?: string; events: InputEvent[] } }>("/input", { schema: { body: INPUT } }, ({ body }) => {
    const window = subject.window(body.window);
    const unknown = body.events.findIndex((event) => event.kind === "key" && !keyNamed(event.key));
    if (unknown >= 0) throw new HttpError(400, `body.events.${unknown}.key is not the name of a key`);
    // The window would drop them too, but only in a frame, and on the fast clock the robot would see that one was run.
    const ignored = window.input.mode === "virtual";
    try {
      if (!ignored) for (const event of body.events) harness.inject(event, window.name);
    } catch (queueIsFull) {
      asConflict(queueIsFull);
    }
    return { ignored };
  });

  api.post("/reload", () => ({ mistakes: subject.reload() }));
}

function textOf({ text, requests }: Batch): string {
  if (text !== undefined && !requests) return text;
  if (text !== undefined || !requests) throw new HttpError(400, "give either body.text or body.requests");
  return writeBatch(
    requests.map(({ id, command, params }, index) => ({ id: String(id ?? index + 1), command, parameters: params })),
  );
}
