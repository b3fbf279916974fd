import type { Engine } from "../../engine/index.ts";
import { SetupError } from "../../platform/setup-error.ts";
import type { WireRequest } from "../../protocol/robot/read-requests.ts";
import { oneLine, type WireAnswer } from "../../protocol/robot/write-answers.ts";
import { bytesOf, type Call, changingReplies, NO_REPLY, type Reply, withText } from "../chain/chain.ts";
import { requestsOf, type WriteReply } from "../chain/robot-calls.ts";
import { type Fault, type FaultHooks, type FaultTools, milliseconds, ordinal } from "./fault.ts";

/** While the game loads, a batch waits unless `answerEarly` has a reply for it. */
function loadingFor(ms: string, tools: FaultTools, answerEarly?: (call: Call) => Reply | undefined): FaultHooks {
  let isLoading = true;
  const loaded = tools.hold(Number(ms)).then(() => {
    isLoading = false;
  });
  tools.fire(`loading takes ${ms} ms`);
  return {
    loaded,
    leavesUntaken: (call) => isLoading && !answerEarly?.(call),
    intercept(call, respond, next) {
      const early = isLoading && answerEarly?.(call);
      if (early) respond(early);
      else if (isLoading) void loaded.then(() => next(call, respond));
      else next(call, respond);
    },
  };
}

const slowStart: Fault = {
  name: "slow-start",
  argument: milliseconds(2000),
  does: "Loading takes that long: no request is taken, and `game.log` lacks `All scenes loaded!`",
  real: "A real game does so",
  once: true,
  arm: (ms, tools) => loadingFor(ms, tools),
};

function refusalWithoutScenes({ id, command, params }: WireRequest): WireAnswer[] {
  const name = params.get("NAME");
  if (id && command === "scenes") return [{ id, status: "ERROR", message: "no scenes available" }];
  return id && command === "ui.element" && name ? [{ id, status: "ERROR", message: `element not found: ${name}` }] : [];
}

const lateScenes = (writeReply: WriteReply): Fault => ({
  name: "late-scenes",
  argument: milliseconds(2000),
  does:
    "Loading is as slow, but a batch of only `scenes` and `ui.element` is answered meanwhile, with " +
    "`no scenes available` and `element not found`",
  real: "A real game polls before its scenes are built",
  once: true,
  arm: (ms, tools) =>
    loadingFor(ms, tools, (call) => {
      const answers = requestsOf(call).flatMap(refusalWithoutScenes);
      return answers.length > 0 && answers.length === requestsOf(call).length ? writeReply(answers) : undefined;
    }),
});

const slowAnswers: Fault = {
  name: "slow-answers",
  argument: milliseconds(1000),
  does: "Every batch's answers come that much later",
  real: "A slow frame does that to a real game",
  arm: (ms, { fire, hold }) => ({
    intercept: (call, respond, next) =>
      next(call, (reply) => {
        if (reply.text) fire(`the answers are held for ${ms} ms`);
        void hold(Number(ms)).then(() => respond(reply));
      }),
  }),
};

const halfWritten: Fault = {
  name: "half-written",
  argument: milliseconds(200),
  does: "`robot_out.txt` holds only its first half for that long. If the client deletes it then, the rest is lost",
  real: "A real game's file is also half-written for a moment",
  arm: (ms, { fire, hold }) => ({
    intercept: changingReplies((reply, { via }) => {
      if (via !== "transport" || !reply.text) return undefined;
      fire(`robot_out.txt stays half-written for ${ms} ms`);
      return { ...reply, split: { atByte: bytesOf(reply).length >> 1, pause: () => hold(Number(ms)) } };
    }),
  }),
};

const crlf: Fault = {
  name: "crlf",
  does: "The lines of every answer end with CRLF",
  real: "A real game on Windows always does so",
  arm: (_none, { fire }) => ({
    intercept: changingReplies((reply) => {
      if (!reply.text) return undefined;
      fire("the answers' lines end with CRLF");
      return withText(reply, reply.text.replace(/\r?\n/g, "\r\n"));
    }),
  }),
};

const CAPTION = /(?<=^caption: ).+$|(?<= caption=").+(?="$)/gm;

/** The captions that have a line break, by the one line that an answer makes of each. */
function brokenCaptions(engine: Engine): Map<string, string> {
  const captions = new Map<string, string>();
  const widgets = engine.windows.flatMap((window) => window.widgets());
  for (const { caption, children } of widgets) {
    if (oneLine(caption) !== caption) captions.set(oneLine(caption), caption);
    for (const child of children) widgets.push(child);
  }
  return captions;
}

const rawCaptions: Fault = {
  name: "raw-captions",
  does: "`ui.tree` and `ui.element` print a caption's line breaks as they are, not as spaces",
  real: "A real game always does so",
  arm(_none, { fire }) {
    let game: Engine | undefined;
    return {
      check(engine) {
        game = engine;
      },
      afterFrame(engine) {
        game = engine;
      },
      intercept: changingReplies((reply) => {
        const captions = game && !game.hasEnded && reply.text.includes("caption") ? brokenCaptions(game) : undefined;
        if (!captions?.size) return undefined;
        const text = reply.text.replace(CAPTION, (shown) => captions.get(shown) ?? shown);
        if (text === reply.text) return undefined;
        fire("a caption keeps its line breaks");
        return withText(reply, text);
      }),
    };
  },
};

const windowCloses: Fault = {
  name: "window-closes",
  argument: { label: "WINDOW", expected: "the name of a window", accepts: (text) => text !== "" },
  does:
    "Once, that window (by default, any) closes when it is in virtual mode and has input waiting. The command gets " +
    "`window closed before the input was applied`; if it is the main window, the game exits instead",
  real: "A person can do that to a real game",
  once: true,
  arm(name, { fire }) {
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

/** A fault under which the game takes the Nth batch, runs none of it, and gives `reply`, which has no answers. */
function droppingBatch(reply: Reply, message: (nth: string) => string) {
  return {
    argument: ordinal("batch"),
    once: true,
    arm(nth, { fire }) {
      let batches = 0;
      return {
        intercept(call, respond, next) {
          if (++batches !== Number(nth)) return next(call, respond);
          fire(message(nth));
          respond(reply);
        },
      };
    },
  } satisfies Partial<Fault>;
}

const exitPending: Fault = {
  name: "exit-pending",
  does: "The game takes the Nth batch and exits, with status 0, without answering it",
  real: "A real game drops pending requests when it exits",
  ...droppingBatch({ ...NO_REPLY, endsPeer: true }, (nth) => `the game exits with batch ${nth} unanswered`),
};

const lostBatch: Fault = {
  name: "lost-batch",
  does: "The game takes the Nth batch, never answers it, and goes on",
  real: "A real game does so when its own command throws",
  ...droppingBatch(NO_REPLY, (nth) => `batch ${nth} is lost`),
};

/** A reply passes the faults in this order, so each acts on what those before it have made. */
export function robotFaults(writeReply: WriteReply): Fault[] {
  return [
    slowStart,
    lateScenes(writeReply),
    rawCaptions,
    crlf,
    halfWritten,
    slowAnswers,
    windowCloses,
    exitPending,
    lostBatch,
  ];
}
