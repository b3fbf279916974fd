import { f32 } from "../../layout/index.ts";
import { KEY_NAMES, PAD_BUTTONS } from "../../protocol/preview/requests.ts";
import { Refusal } from "../../protocol/refusal.ts";
import type { Arguments } from "../arguments.ts";
import type { PendingInput } from "../interaction/input.ts";
import type { Handler } from "./handler.ts";

const MAX_PENDING_TEXT = 64_000_000;

type ApplyInput = (pending: PendingInput, args: Arguments) => void;

const pointer: ApplyInput = (pending, args) => {
  pending.pointer = { x: f32(args.number(1)), y: f32(args.number(2)), buttons: args.integer(3) };
};

const key: ApplyInput = (pending, args) => {
  const name = args.text(1);
  const named = KEY_NAMES.find((known) => known === name);
  if (named) pending.keys.add(named);
  else if (/^\d/.test(name)) pending.keyCode = Number.parseInt(name, 10) | 0;
  else throw new Refusal(`input key ${name}: not a key`);
};

const text: ApplyInput = (pending, args) => {
  const typed = pending.text + args.text(1);
  if (typed.length > MAX_PENDING_TEXT)
    throw new Refusal(`input text: over the limit of ${MAX_PENDING_TEXT} characters for one frame`);
  pending.text = typed;
};

const pad: ApplyInput = (pending, args) => {
  const name = args.text(1);
  const button = PAD_BUTTONS.find((known) => known === name);
  if (!button) throw new Refusal(`input pad ${name}: not a button`);
  if (args.integer(2) !== 0) pending.pad.add(button);
  else pending.pad.delete(button);
};

/** `needs` counts the arguments after the kind's own name. */
const INPUT_KINDS = new Map<string, { readonly needs: number; readonly apply: ApplyInput }>([
  ["pointer", { needs: 3, apply: pointer }],
  ["wheel", { needs: 1, apply: (pending, args) => (pending.wheel = f32(pending.wheel + args.number(1))) }],
  ["key", { needs: 1, apply: key }],
  ["text", { needs: 1, apply: text }],
  ["shift", { needs: 1, apply: (pending, args) => (pending.shift = args.integer(1) !== 0) }],
  ["pad", { needs: 2, apply: pad }],
]);

export const input: Handler = (session, args) => {
  const kind = INPUT_KINDS.get(args.word(0));
  if (!kind || args.count <= kind.needs) throw new Refusal(`input ${args.word(0)}: not understood`);
  kind.apply(session.input, args);
};

export const frame: Handler = async (session, args) => {
  const { stages, viewport, font, dialect } = session;
  if (stages.shownName === undefined) throw new Refusal("frame: show a class first");
  if (args.count > 0) session.time = args.number(0);
  const { time } = session;
  await session.english?.readIfThere();
  const drawn = stages.enter(stages.shownName).frame({ viewport, font, time }, session.input.take(time, dialect));
  return { lines: [`frame ${dialect.writeReal(time)}\n`, drawn, "end\n"] };
};
