import { type Fault, milliseconds, ordinal } from "./fault.ts";

/** A reply on its way to the studio. */
export interface ReplyDelivery {
  /** The request's first word. */
  readonly request: string;
  /** False if it goes to a caller in this process, as text. */
  readonly isStream: boolean;
  /** The terminal line is last, unless the host dies. */
  lines: string[];
  delayMs: number;
  /** Between two writes that part inside the first character of several bytes; 0 makes one write. */
  pauseMs: number;
  stderr: string;
  /** The host dies before the end of the last line. */
  dies: boolean;
}

export type PreviewHook = (delivery: ReplyDelivery) => void;

type PreviewFault = Fault<PreviewHook>;

const isFrame = ({ lines }: ReplyDelivery): boolean => lines[0]?.startsWith("frame ") === true;

/** A hook that acts on one frame only. */
function onFrame(nth: string, act: PreviewHook): PreviewHook {
  let frames = 0;
  return (delivery) => {
    if (isFrame(delivery) && ++frames === Number(nth)) act(delivery);
  };
}

const LATER_HOST = "Not today, but a later version 1 host may, and a studio must ignore it";

const unknownReply: PreviewFault = {
  name: "unknown-reply",
  does: "Every reply gets a line of an unknown kind: a frame among its draw lines, the others at their start",
  real: LATER_HOST,
  arm: (_none, fire) => (delivery) => {
    // It starts as a terminal line does, to catch a studio that looks at two letters and not at the word.
    delivery.lines.splice(isFrame(delivery) ? 1 : 0, 0, 'okapi 12 0.5 "a line from a later host"');
    fire("a line of an unknown kind is added");
  },
};

const unknownEvent: PreviewFault = {
  name: "unknown-event",
  does: "Every frame gets an event of an unknown kind",
  real: LATER_HOST,
  arm: (_none, fire) => (delivery) => {
    if (!isFrame(delivery)) return;
    delivery.lines.splice(-1, 0, 'rumble "Pad" {"strength":0.5,"motors":[1,2]}');
    fire("an event of an unknown kind is added");
  },
};

const unknownStyle: PreviewFault = {
  name: "unknown-style",
  does: "Every `box` reply gets a `style` line with an unknown name",
  real: LATER_HOST,
  arm: (_none, fire) => (delivery) => {
    const first = delivery.lines.findIndex((line) => line.startsWith("style "));
    if (first < 0) return;
    delivery.lines.splice(first, 0, 'style shimmer 3 "soft edge"');
    fire("a style line with an unknown name is added");
  },
};

const splitUtf8: PreviewFault = {
  name: "split-utf8",
  argument: milliseconds(20),
  does: "A reply that is not all ASCII comes in two writes that far apart, cut inside a character",
  real: "Yes: a pipe may cut its output anywhere",
  arm: (ms, fire) => (delivery) => {
    if (!delivery.isStream || !delivery.lines.some((line) => /\P{ASCII}/u.test(line))) return;
    delivery.pauseMs = Number(ms);
    fire("the reply is cut inside a character");
  },
};

/** Some 16 KB a reply, so that a pipe which nobody reads is soon full. It looks like replies, in case it is mixed in. */
const NOISE = 'fail "this is noise on stderr, not a reply"\n'.repeat(372);

const stderrNoise: PreviewFault = {
  name: "stderr-noise",
  does: "16 KB of lines go to stderr before every reply. A studio that pipes stderr and never reads it soon hangs",
  real: "One line at most, about `--font`",
  arm: (_none, fire) => (delivery) => {
    if (!delivery.isStream) return;
    delivery.stderr = NOISE;
    fire("noise goes to stderr");
  },
};

const stall: PreviewFault = {
  name: "stall",
  argument: milliseconds(5000),
  does: "The first frame's reply comes that much later",
  real: "Yes, on a heavy template or a busy machine",
  arm: (ms, fire) =>
    onFrame("1", (delivery) => {
      delivery.delayMs = Number(ms);
      fire(`the frame is held for ${ms} ms`);
    }),
};

/** Not 1 or 2, which mean other things here. */
export const DEATH_STATUS = 70;

const dieMidFrame: PreviewFault = {
  name: "die-mid-frame",
  argument: ordinal("frame"),
  does: `The host writes half of the Nth frame, stops in the middle of a line and exits with status ${DEATH_STATUS}`,
  real: "Yes, if it crashes or is killed",
  arm: (nth, fire) =>
    onFrame(nth, (delivery) => {
      const kept = delivery.lines.slice(0, Math.ceil((delivery.lines.indexOf("end") + 1) / 2));
      const last = [...(kept.pop() ?? "")];
      delivery.lines = [...kept, last.slice(0, last.length / 2).join("")];
      delivery.dies = true;
      fire(`the host dies in frame ${nth}`);
    }),
};

const helloVersion2: PreviewFault = {
  name: "hello-v2",
  does: "`hello` announces protocol version 2, which a version 1 studio should refuse",
  real: "Not today: a host that changes a line's format will",
  arm: (_none, fire) => (delivery) => {
    if (delivery.request !== "hello") return;
    delivery.lines = delivery.lines.map((line) => line.replace(/^ok ui-preview 1 /, "ok ui-preview 2 "));
    fire("hello announces version 2");
  },
};

export const PREVIEW_FAULTS = [
  unknownReply,
  unknownEvent,
  unknownStyle,
  splitUtf8,
  stderrNoise,
  stall,
  dieMidFrame,
  helloVersion2,
];
