import { bytesOf, changingReplies, type Reply, withText } from "../chain/chain.ts";
import { isFrame, linesOf, withLines } from "../chain/preview-calls.ts";
import { type RequestWrapper, wrapRequests } from "../chain/wrap-requests.ts";
import { type Fault, type FaultHooks, milliseconds, ordinal } from "./fault.ts";

/** A fault that changes what is said, rather than how it is carried, wraps a request as a plug-in does. */
function wrapping(name: string, run: RequestWrapper["run"]): FaultHooks {
  return { intercept: wrapRequests([{ name, run }]) };
}

/** A fault that adds a line which a studio must ignore. `indexIn` is negative for a reply that is to stay as it is. */
function addingLine(line: string, what: string, indexIn: (lines: string[], reply: Reply) => number) {
  return {
    real: "A later host may do so",
    arm: (_none, { fire }) =>
      wrapping("*", async (call, forward) => {
        const reply = await forward(call);
        const lines = linesOf(reply);
        const index = indexIn(lines, reply);
        if (index < 0) return reply;
        fire(`${what} is added`);
        return withLines(reply, lines.toSpliced(index, 0, line));
      }),
  } satisfies Partial<Fault>;
}

const unknownReply: Fault = {
  name: "unknown-reply",
  does: "Every reply gets a line of an unknown kind: a frame among its draw lines, the others at their start",
  // The line starts as a terminal line does, to catch a studio that looks at two letters and not at the word.
  ...addingLine('okapi 12 0.5 "a line from a later host"', "a line of an unknown kind", (_lines, reply) =>
    isFrame(reply) ? 1 : 0,
  ),
};

const unknownEvent: Fault = {
  name: "unknown-event",
  does: "Every frame gets an event of an unknown kind",
  ...addingLine('rumble "Pad" {"strength":0.5,"motors":[1,2]}', "an event of an unknown kind", (lines, reply) =>
    isFrame(reply) ? lines.length - 1 : -1,
  ),
};

const unknownStyle: Fault = {
  name: "unknown-style",
  does: "Every `box` reply gets a `style` line with an unknown name",
  ...addingLine('style shimmer 3 "soft edge"', "a style line with an unknown name", (lines) =>
    lines.findIndex((line) => line.startsWith("style ")),
  ),
};

const splitUtf8: Fault = {
  name: "split-utf8",
  argument: milliseconds(20),
  does: "A reply that is not all ASCII comes in two writes that far apart, cut inside a character",
  real: "Any pipe may do so",
  arm: (ms, { fire, hold }) => ({
    intercept: changingReplies((reply, { via }) => {
      const atByte = via === "transport" ? bytesOf(reply).findIndex((byte) => byte > 0x7f) + 1 : 0;
      if (atByte === 0) return undefined;
      fire("the reply is cut inside a character");
      return { ...reply, split: { atByte, pause: () => hold(Number(ms)) } };
    }),
  }),
};

/** Some 16 KB a reply, so that a pipe which nobody reads is soon full. It looks like replies, in case it is mixed in. */
const NOISE = 'fail "this is noise on stderr, not a reply"\n'.repeat(372);

const stderrNoise: Fault = {
  name: "stderr-noise",
  does: "16 KB of lines go to stderr before every reply. A studio that pipes stderr and never reads it soon hangs",
  real: "The real host writes one line at most",
  arm: (_none, { fire }) => ({
    intercept: changingReplies((reply, { via }) => {
      if (via !== "transport") return undefined;
      fire("noise goes to stderr");
      return { ...reply, stderr: NOISE };
    }),
  }),
};

const stall: Fault = {
  name: "stall",
  argument: milliseconds(5000),
  does: "The first frame's reply comes that much later",
  real: "A busy real host does so",
  once: true,
  arm(ms, { fire, hold }) {
    let frames = 0;
    return {
      intercept: (call, respond, next) =>
        next(call, (reply) => {
          if (!isFrame(reply) || ++frames > 1) return respond(reply);
          fire(`the frame is held for ${ms} ms`);
          void hold(Number(ms)).then(() => respond(reply));
        }),
    };
  },
};

/** The exit status of a host that has died. It is not 1 or 2, which mean other things here. */
export const DEATH_STATUS = 70;

const dieMidFrame: Fault = {
  name: "die-mid-frame",
  argument: ordinal("frame"),
  does: `The host writes half of the Nth frame, stops in the middle of a line and exits with status ${DEATH_STATUS}`,
  real: "A real crash looks like this",
  once: true,
  arm(nth, { fire }) {
    let frames = 0;
    return {
      intercept: changingReplies((reply) => {
        if (!isFrame(reply) || ++frames !== Number(nth)) return undefined;
        const lines = linesOf(reply);
        const kept = lines.slice(0, Math.ceil((lines.indexOf("end") + 1) / 2));
        const last = [...(kept.pop() ?? "")];
        fire(`the host dies in frame ${nth}`);
        return { ...withText(reply, [...kept, last.slice(0, last.length / 2).join("")].join("\n")), endsPeer: true };
      }),
    };
  },
};

const helloVersion2: Fault = {
  name: "hello-v2",
  does: "`hello` announces protocol version 2, which a version 1 studio should refuse",
  real: "A host that changes a line's format will do so",
  arm: (_none, { fire }) =>
    wrapping("hello", async (call, forward) => {
      const reply = await forward(call);
      fire("hello announces version 2");
      return withText(reply, reply.text.replace(/^ok ui-preview 1 /m, "ok ui-preview 2 "));
    }),
};

const stickyReset: Fault = {
  name: "sticky-reset",
  does: "`reset` answers `ok` and keeps the values that actions have `set`, so only a new host forgets them",
  real: "The real host always keeps them",
  arm: (_none, { fire }) =>
    wrapping("reset", async (call, forward) => {
      fire("reset keeps what was set");
      // A real reset does let go of every hold.
      await forward(withText(call, 'hold "" ""'));
      return { text: "ok\n" };
    }),
};

const CUT_TEXT = /^text [^"]*"(.*)(?=\.\.\."$)/gm;
/** Each is looked for in the whole tree, so only a frame's first few are. */
const MAX_CUT_TEXTS = 20;

/** `tree` has the whole texts, and so tells which character comes after a cut. */
function withStrayByte(reply: Reply, cuts: readonly RegExpMatchArray[], tree: string): Reply | undefined {
  for (const { 0: start, 1: shown = "", index = 0 } of cuts) {
    const at = shown ? tree.indexOf(shown) : -1;
    const [firstByte = 0] = at < 0 ? [] : Buffer.from(tree.slice(at + shown.length, at + shown.length + 2));
    if (firstByte <= 0x7f) continue;
    const [before, after] = [reply.text.slice(0, index + start.length), reply.text.slice(index + start.length)];
    const bytes = Buffer.concat([Buffer.from(before), Buffer.of(firstByte), Buffer.from(after)]);
    return { ...reply, text: bytes.toString(), bytes };
  }
  return undefined;
}

const cutCharacter: Fault = {
  name: "cut-character",
  does: "A text that `...` cuts before a character past ASCII keeps that character's first byte, so the frame is not UTF-8",
  real: "The real host does so",
  arm: (_none, { fire }) =>
    wrapping("frame", async (call, forward) => {
      const reply = await forward(call);
      const cuts = [...reply.text.matchAll(CUT_TEXT)].slice(0, MAX_CUT_TEXTS);
      if (cuts.length === 0) return reply;
      const cut = withStrayByte(reply, cuts, (await forward(withText(call, "tree"))).text);
      if (cut) fire("a text is cut inside a character");
      return cut ?? reply;
    }),
};

/** A reply passes the faults in this order, so each acts on what those before it have made. */
export const PREVIEW_FAULTS = [
  helloVersion2,
  stickyReset,
  unknownReply,
  unknownEvent,
  unknownStyle,
  dieMidFrame,
  cutCharacter,
  splitUtf8,
  stderrNoise,
  stall,
];
