import type { Engine } from "../../engine/index.ts";
import { SetupError } from "../../platform/setup-error.ts";
import type { WireRequest } from "../../protocol/robot/read-requests.ts";
import { type Fault, milliseconds, ordinal } from "./fault.ts";

/** A batch's answers on their way to the client. */
export interface AnswerDelivery {
  text: string;
  /** False if they go to a caller in this process. */
  readonly isFile: boolean;
  delayMs: number;
  /** Between the two halves of the file; 0 writes it whole. */
  pauseMs: number;
}

export interface RobotHooks {
  /** How long loading takes. */
  loadingMs?(): number;
  /** The error that a request gets meanwhile. Without one, its batch waits. */
  refuseWhileLoading?(request: WireRequest): string | undefined;
  /** Called once the fault meets a running engine. Throws if the two do not go together. */
  check?(engine: Engine): void;
  /** Called for each complete batch. True ends the game before the batch runs. */
  exitsOnBatch?(): boolean;
  afterFrame?(engine: Engine): void;
  deliver?(delivery: AnswerDelivery): void;
}

const slowStart: Fault<RobotHooks> = {
  name: "slow-start",
  argument: milliseconds(2000),
  does: "Loading takes that long: no request is taken, and `game.log` lacks `All scenes loaded!`",
  real: "Yes",
  arm: (ms, fire) => ({
    loadingMs() {
      fire(`loading takes ${ms} ms`);
      return Number(ms);
    },
  }),
};

const lateScenes: Fault<RobotHooks> = {
  name: "late-scenes",
  argument: milliseconds(2000),
  does:
    "As `slow-start`, but a batch of only `scenes` and `ui.element` is answered meanwhile, with " +
    "`no scenes available` and `element not found`",
  real: "Yes: it polls before its scenes are built",
  arm: (ms, fire) => ({
    ...slowStart.arm(ms, fire),
    refuseWhileLoading({ command, params }) {
      if (command === "scenes") return "no scenes available";
      const name = params.get("NAME");
      return command === "ui.element" && name ? `element not found: ${name}` : undefined;
    },
  }),
};

const slowAnswers: Fault<RobotHooks> = {
  name: "slow-answers",
  argument: milliseconds(1000),
  does: "Every batch's answers come that much later",
  real: "Yes, when a frame is slow",
  arm: (ms, fire) => ({
    deliver(delivery) {
      delivery.delayMs += Number(ms);
      fire(`the answers are held for ${ms} ms`);
    },
  }),
};

const halfWritten: Fault<RobotHooks> = {
  name: "half-written",
  argument: milliseconds(200),
  does: "`robot_out.txt` holds only its first half for that long. If the client deletes it then, the rest is lost",
  real: "Yes, for a moment: it writes the file in place",
  arm: (ms, fire) => ({
    deliver(delivery) {
      if (!delivery.isFile) return;
      delivery.pauseMs = Number(ms);
      fire(`robot_out.txt stays half-written for ${ms} ms`);
    },
  }),
};

const crlf: Fault<RobotHooks> = {
  name: "crlf",
  does: "The lines of every answer end with CRLF",
  real: "Yes: on Windows, always",
  arm: (_none, fire) => ({
    deliver(delivery) {
      delivery.text = delivery.text.replace(/\r?\n/g, "\r\n");
      fire("the answers' lines end with CRLF");
    },
  }),
};

const windowCloses: Fault<RobotHooks> = {
  name: "window-closes",
  argument: { label: "WINDOW", expected: "the name of a window", accepts: (text) => text !== "" },
  does:
    "Once, that window (by default, any) closes when it is in virtual mode and has input waiting. The command gets " +
    "`window closed before the input was applied`; if it is the main window, the game exits instead",
  real: "Yes, when a person or the game closes it",
  arm(name, fire) {
    let fired = false;
    const candidates = ({ windows }: Engine) =>
      windows.filter((window) => !name || window.name.toLowerCase() === name.toLowerCase());
    return {
      check(engine) {
        if (candidates(engine).length > 0) return;
        const names = engine.windows.map((window) => window.name).join(", ");
        throw new SetupError(`fault window-closes=${name}: the app has no such window. Its windows are: ${names}`);
      },
      afterFrame(engine) {
        if (fired) return;
        const busy = candidates(engine).find(({ input }) => input.mode === "virtual" && input.queued > 0);
        if (!busy) return;
        fired = true;
        fire(`the window ${busy.name} closes with input waiting`);
        busy.close();
      },
    };
  },
};

const exitPending: Fault<RobotHooks> = {
  name: "exit-pending",
  argument: ordinal("batch"),
  does: "The game takes the Nth batch and exits, with status 0, without answering it",
  real: "Yes: it drops pending requests when it exits",
  arm(nth, fire) {
    let batches = 0;
    return {
      exitsOnBatch() {
        if (++batches !== Number(nth)) return false;
        fire(`the game exits with batch ${nth} unanswered`);
        return true;
      },
    };
  },
};

export const ROBOT_FAULTS = [slowStart, lateScenes, slowAnswers, halfWritten, crlf, windowCloses, exitPending];
