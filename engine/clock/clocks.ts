import type { Engine } from "../engine.ts";
import { FastRunner } from "./fast-runner.ts";
import { RealRunner } from "./real-runner.ts";
import { Runner, type Timers } from "./runner.ts";

export const CLOCKS = ["real", "fast", "manual"] as const;
export type ClockName = (typeof CLOCKS)[number];

const RUNNERS = { real: RealRunner, fast: FastRunner, manual: Runner };

/** Makes the runner for a clock. No frame runs until the runner is woken. */
export function createRunner(clock: ClockName, engine: Engine, timers: Timers): Runner {
  return new RUNNERS[clock](engine, timers);
}
