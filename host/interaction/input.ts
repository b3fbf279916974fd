import type { Dialect } from "../../protocol/preview/dialect.ts";
import { DIRECTIONS, type KeyName, type PadButton } from "../../protocol/preview/requests.ts";

export const LEFT_BUTTON = 1;
export const RIGHT_BUTTON = 2;
const ALL_BUTTONS = 7;

const CLOCK_TOLERANCE = 0.000001;

/** What one frame sees. Button masks have 1 for left, 2 for right and 4 for middle. */
export interface FrameInput {
  /** Counts the host's frames, whichever class they show. */
  readonly frame: number;
  readonly x: number;
  readonly y: number;
  /** How far the pointer has moved since the previous frame; 0 if it was nowhere then. */
  readonly dx: number;
  readonly dy: number;
  /** Whether the pointer is somewhere else than in the previous frame, even if it was nowhere. */
  readonly displaced: boolean;
  readonly buttons: number;
  readonly wentDown: number;
  readonly cameUp: number;
  readonly wheel: number;
  /** The keys pressed in this frame, the pad's presses included. */
  readonly keys: ReadonlySet<KeyName>;
  readonly shift: boolean;
  /** The code for a key field; 0 for none. */
  readonly keyCode: number;
  readonly text: string;
  /** What the pad's `a` and `enter`, taken as one button, did. */
  readonly holdButton: "went down" | "came up" | undefined;
  /** Nothing is held, and nothing has changed. */
  readonly quiet: boolean;
}

/** The `input` requests since the last frame. A button set and cleared between two frames never happened. */
export class PendingInput {
  pointer = { x: -1, y: -1, buttons: 0 };
  shift = false;
  readonly pad = new Set<PadButton>();
  wheel = 0;
  keys = new Set<KeyName>();
  keyCode = 0;
  text = "";
  #frames = 0;
  #before = { pointer: this.pointer, pad: new Set<PadButton>() };
  readonly #repeatDeadlines = new Map<PadButton, number>();

  /** Hands the input to a frame, and forgets what lasts for one frame only. */
  take(time: number, { padRepeat }: Dialect): FrameInput {
    const { pointer, keys, wheel, keyCode, text, pad } = this;
    const before = this.#before;
    if (keys.has("backtab")) keys.add("tab");
    if (pad.has("a") && !before.pad.has("a")) keys.add("enter");
    if (pad.has("b") && !before.pad.has("b")) keys.add("escape");
    for (const direction of DIRECTIONS) {
      if (this.#repeats(direction, time, padRepeat)) keys.add(direction);
      else if (padRepeat.hidesKey && pad.has(direction)) keys.delete(direction);
    }

    const { x, y } = pointer;
    const buttons = pointer.buttons & ALL_BUTTONS;
    const buttonsBefore = before.pointer.buttons & ALL_BUTTONS;
    const displaced = x !== before.pointer.x || y !== before.pointer.y;
    const wasSomewhere = before.pointer.x >= 0;
    const holding = isHolding(pad);
    const held = buttons + buttonsBefore + pad.size + before.pad.size;
    const input: FrameInput = {
      frame: ++this.#frames,
      x,
      y,
      dx: wasSomewhere ? Math.fround(x - before.pointer.x) : 0,
      dy: wasSomewhere ? Math.fround(y - before.pointer.y) : 0,
      displaced,
      buttons,
      wentDown: buttons & ~buttonsBefore,
      cameUp: buttonsBefore & ~buttons,
      wheel,
      keys,
      shift: this.shift || keys.has("backtab"),
      keyCode,
      text,
      holdButton: holding === isHolding(before.pad) ? undefined : holding ? "went down" : "came up",
      quiet: !displaced && held === 0 && wheel === 0 && keys.size === 0 && keyCode === 0 && text === "",
    };
    this.#before = { pointer, pad: new Set(pad) };
    this.wheel = 0;
    this.keys = new Set();
    this.keyCode = 0;
    this.text = "";
    return input;
  }

  /** A held direction presses at once and then on deadlines, at most once a frame. A negative deadline is none. */
  #repeats(direction: PadButton, time: number, { afterSeconds, everySeconds }: Dialect["padRepeat"]): boolean {
    const deadline = this.#repeatDeadlines.get(direction) ?? -1;
    if (!this.pad.has(direction)) {
      this.#repeatDeadlines.delete(direction);
      return false;
    }
    if (deadline >= 0 && time + CLOCK_TOLERANCE < deadline) return false;
    const next = deadline + everySeconds > time ? deadline + everySeconds : time + everySeconds;
    this.#repeatDeadlines.set(direction, deadline < 0 ? time + afterSeconds : next);
    return true;
  }
}

function isHolding(pad: ReadonlySet<PadButton>): boolean {
  return pad.has("a") || pad.has("enter");
}
