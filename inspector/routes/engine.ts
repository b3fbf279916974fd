import type { FastifyInstance } from "fastify";
import { keyNamed } from "../../engine/input/keys.ts";
import { BUTTONS } from "../../engine/input/operation.ts";
import type { InputEvent } from "../api.ts";
import type { EditedApp } from "../edited-app.ts";
import type { Inspected } from "../inspected.ts";
import { asConflict, HttpError } from "../server/errors.ts";
import { FLAG, fields, integer, kinds, listOf, TEXT } from "../server/schemas.ts";

/** A step is at most ten minutes of game time, since nothing else is answered while it runs. */
const MAX_STEP_MS = 600_000;
const MAX_STEP_FRAMES = 36_000;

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

/** The routes that only our own engine has. */
export function addEngineRoutes(api: FastifyInstance, inspected: Inspected, app: EditedApp): void {
  const { game } = app;

  api.addHook("preHandler", async () => {
    if (game.engine.hasEnded) throw new HttpError(409, "the game has exited");
  });

  api.post<{ Body: { frames?: number; ms?: number } }>(
    "/step",
    { schema: { body: STEP } },
    ({ body: { frames, ms } }) => {
      if (ms === undefined) game.step(frames);
      else if (frames === undefined) game.advance(ms);
      else throw new HttpError(400, "give body.frames or body.ms, not both");
      return inspected.state;
    },
  );

  for (const action of ["pause", "resume"] as const) {
    api.post(`/${action}`, () => {
      game.runner[action]();
      return inspected.state;
    });
  }

  api.post<{ Body: { window?: string; events: InputEvent[] } }>("/input", { schema: { body: INPUT } }, ({ body }) => {
    const window = inspected.window(body.window).state;
    const unknown = body.events.findIndex((event) => event.kind === "key" && !keyNamed(event.key));
    if (unknown >= 0) throw new HttpError(400, `body.events.${unknown}.key is not the name of a key`);
    // The window would drop them too, but only in a frame, and on the fast clock the robot would see that one was run.
    const ignored = window.mode === "virtual";
    try {
      if (!ignored) for (const event of body.events) game.inject(event, window.name);
    } catch (queueIsFull) {
      asConflict(queueIsFull);
    }
    return { ignored };
  });

  api.post("/reload", () => ({ mistakes: app.reload() }));
}

/** Someone else's engine has none of these routes, and says why. */
export function refuseEngineRoutes(api: FastifyInstance): void {
  for (const route of ["step", "pause", "resume", "input", "reload"]) {
    api.post(`/${route}`, { schema: { body: { type: "object" } } }, () => {
      throw new HttpError(409, `${route} needs Understudy's own engine; a target can only be sent requests`);
    });
  }
}
