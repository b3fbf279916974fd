import { textOfWord } from "../../../protocol/preview/words.ts";
import type { Exchange } from "./host-state.ts";
import type { HostRule } from "./rule.ts";

const POINTER_BUTTONS = ["the left button", "the right button", "the middle button"];
const SHIFT = "shift";
const SHIFTED_KEYS = ["tab", "left", "right"];

/** What an `input` request says of the things that stay down until they are released. */
function switchesOf({ name, words: [kind, ...args] }: Exchange): [what: string, isDown: boolean][] {
  const integer = (index: number): number => Math.trunc(Number.parseFloat(args[index] ?? "")) || 0;
  if (name !== "input") return [];
  if (kind === "pointer") return POINTER_BUTTONS.map((button, bit) => [button, (integer(2) & (1 << bit)) !== 0]);
  if (kind === "pad") return [[`the pad's ${textOfWord(args[0])}`, integer(1) !== 0]];
  return kind === "shift" ? [[SHIFT, integer(0) !== 0]] : [];
}

/** Applies a request to the set of what is down, and gives what it changed. */
function apply(exchange: Exchange, held: Set<string>): string[] {
  const changed = switchesOf(exchange).flatMap(([what, isDown]) => (held.has(what) === isDown ? [] : what));
  for (const what of changed) if (!held.delete(what)) held.add(what);
  return changed;
}

/** What an `input` request gives to the next frame only. A frame takes one key code, whichever it is. */
function strokeOf({ name, words: [kind, argument] }: Exchange): string | undefined {
  if (name !== "input") return undefined;
  if (kind === "key") return /^\d/.test(textOfWord(argument)) ? "a key code" : `the key ${textOfWord(argument)}`;
  return kind === "text" || kind === "wheel" ? `input ${kind}` : undefined;
}

export const unseenInput: HostRule = {
  name: "unseen-input",
  finds: "No frame saw some input, such as a press that was released before the next `frame`",
  watch(report) {
    const held = new Set<string>();
    const switched = new Set<string>();
    const strokes = new Set<string>();
    return {
      exchange(exchange) {
        if (exchange.name === "frame") for (const pending of [switched, strokes]) pending.clear();
        for (const what of apply(exchange, held)) {
          const isUndone = switched.delete(what);
          if (!isUndone) switched.add(what);
          // Shift by itself does nothing, so nothing is lost unless a key went with it.
          if (
            !isUndone ||
            (what === SHIFT && (held.has(SHIFT) || !SHIFTED_KEYS.some((key) => strokes.has(`the key ${key}`))))
          )
            continue;
          const moves = held.has(what) ? "came up and went down" : "went down and came up";
          report(`${what} ${moves} before one frame, so the host saw neither; send a frame between them`);
        }
        const stroke = strokeOf(exchange);
        if (!stroke) return;
        // Texts and turns of the wheel add up.
        if (strokes.has(stroke) && exchange.words[0] === "key") {
          report(`${stroke} was sent twice before one frame, and counts once; send a frame between them`);
        }
        strokes.add(stroke);
      },
      finish() {
        for (const stroke of strokes)
          report(`${stroke} came after the last frame, and did nothing; send a frame after it`);
      },
    };
  },
};

export const inputLeftOn: HostRule = {
  name: "input-left-on",
  finds: "The host ended with a pointer button, a pad button or shift still down",
  watch(report) {
    const held = new Set<string>();
    return {
      exchange: (exchange) => void apply(exchange, held),
      finish() {
        for (const what of held) report(`${what} was never released; it stays down until an input request says 0`);
      },
    };
  },
};

/** A frame lasts 16 ms at 60 a second, and a test seldom skips this many seconds again and again. */
const LONG_STEP = 12;
const LONG_STEPS_IN_A_ROW = 3;
/** One frame at 60 or at 30 a second, in milliseconds. Two such steps are plain enough. */
const isFrameInMilliseconds = (step: number): boolean => (step >= 16 && step <= 17) || (step >= 33 && step <= 34);
/** In seconds this is the year 5138, and in milliseconds 1973. */
const DATE_IN_MILLISECONDS = 1e11;

/** A clock is compared with the real one only after this many frames, with this many different steps among them. */
const [FRAMES_TO_COMPARE, UNEVEN_STEPS] = [20, 3];

/**
 * Tells when a clock has kept pace with real milliseconds, as `performance.now()` does in steps too small to be plain.
 * A script's even steps may keep that pace by chance, so they do not count.
 */
function realMillisecondsDetector(): (step: number, realStepMs: number) => boolean {
  let steps: number[] = [];
  let realMs = 0;
  return (step, realStepMs) => {
    steps.push(step);
    realMs += realStepMs;
    if (steps.length < FRAMES_TO_COMPARE) return false;
    const pace = steps.reduce((sum, each) => sum + each) / realMs;
    const kinds = new Set(steps.map((each) => each.toFixed(3)));
    const keepsPace = Math.abs(pace - 1) < 0.2 && kinds.size >= UNEVEN_STEPS && Math.min(...steps) > 0.1;
    [steps, realMs] = [[], 0];
    return keepsPace;
  };
}

export const clockInMilliseconds: HostRule = {
  name: "clock-in-milliseconds",
  finds: `The clock of \`frame\` is plainly not in seconds: it keeps jumping by ${LONG_STEP} or more, or runs 1,000 times too fast`,
  watch(report) {
    let before: { time: number; realMs: number } | undefined;
    let evidence = 0;
    const followsRealMilliseconds = realMillisecondsDetector();
    return {
      exchange({ name, words: [word] }) {
        const time = name === "frame" ? Number(word) : Number.NaN;
        if (Number.isNaN(time) || time === before?.time) return;
        const realMs = performance.now();
        const [step, realStepMs] = before ? [time - before.time, realMs - before.realMs] : [0, 0];
        // A studio that draws only on input may really have been idle for that long.
        const isLong = step >= LONG_STEP && step > (10 * realStepMs) / 1000;
        evidence = isLong ? evidence + (isFrameInMilliseconds(step) ? 2 : 1) : 0;
        before = { time, realMs };
        if (
          evidence >= LONG_STEPS_IN_A_ROW ||
          time > DATE_IN_MILLISECONDS ||
          followsRealMilliseconds(step, realStepMs)
        ) {
          report("the clock of frame looks like milliseconds, so animations end at once; send seconds");
        }
      },
    };
  },
};
