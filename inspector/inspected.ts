import { existsSync } from "node:fs";
import { join } from "node:path";
import { FRAME_MS } from "../engine/base/frame-clock.ts";
import type { TestEngine } from "../kit/library/create-engine.ts";
import type { AnySession } from "../kit/session/session.ts";
import type { Tracer } from "../kit/trace/tracer.ts";
import type { WindowView } from "../kit/trace/viewer.ts";
import { REQUEST_FILE } from "../protocol/robot/file-names.ts";
import { sameName } from "../protocol/text.ts";
import type { InspectorState } from "./api.ts";
import type { EditedApp } from "./edited-app.ts";
import { HttpError } from "./server/errors.ts";

/** The session that is being inspected, as the routes see it. */
export class Inspected {
  /** The `seq` of the last entry before the latest `POST reset`. */
  resetSeq = 0;
  #run = 1;

  constructor(
    readonly session: AnySession,
    readonly tracer: Tracer,
    /** Undefined unless the session runs our own Apus engine. */
    readonly app: EditedApp | undefined,
  ) {
    session.onEntry(({ type }) => type === "reset" && this.#run++);
  }

  get state(): InspectorState {
    const { session, tracer, app, resetSeq } = this;
    return {
      ...tracer.summary,
      run: this.#run,
      paused: app?.game.runner.isPaused ?? false,
      ended: session.hasEnded,
      windows: tracer.viewer.windows().map(({ state }) => state),
      mistakes: app?.mistakes ?? [],
      checked: app?.checked ?? [],
      edits: app?.edits ?? 0,
      framesUntilPoll: app ? framesUntilPoll(app.game) : null,
      resetSeq,
    };
  }

  /** Finds an open window by its name, in any case. The default is the main one. */
  window(name: string | undefined): WindowView {
    const windows = this.tracer.viewer.windows();
    const found = windows.find(({ state }) => !name || sameName(state.name, name));
    if (found) return found;
    if (windows.length === 0 && this.tracer.viewer.describe().kind === "host") {
      throw new HttpError(404, "there is no frame yet: the studio has not asked for one");
    }
    const names = windows.map(({ state }) => state.name).join(", ") || "none";
    throw new HttpError(404, `there is no open window ${name ?? "at all"}; the open ones are: ${names}`);
  }
}

/** Null unless a request is waiting for a clock that stands still. */
function framesUntilPoll({ engine, runner, clock, dir }: TestEngine): number | null {
  if (engine.hasEnded || !(runner.isPaused || clock === "manual")) return null;
  const isWaiting = engine.isBusy || (dir !== undefined && existsSync(join(dir, REQUEST_FILE)));
  return isWaiting ? Math.max(1, Math.ceil(Math.fround(engine.msUntilPoll / FRAME_MS))) : null;
}
