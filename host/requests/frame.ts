import { f32 } from "../../layout/index.ts";
import { Refusal } from "../../protocol/refusal.ts";
import type { Arguments } from "../arguments.ts";
import { KEY_NAMES, PAD_BUTTONS, type PendingInput } from "../interaction/input.ts";
import { Stage } from "../stage.ts";
import type { Request } from "./request.ts";

const MOST_PENDING_TEXT = 64_000_000;

interface InputKind {
  /** Its own name counts. */
  readonly needs: number;
  apply(input: PendingInput, args: Arguments): void;
}

const INPUT_KINDS = new Map<string, InputKind>(
  Object.entries({
    pointer: {
      needs: 4,
      apply(input, args) {
        input.pointer = { x: f32(args.number(1)), y: f32(args.number(2)), buttons: args.integer(3) };
      },
    },
    wheel: {
      needs: 2,
      apply(input, args) {
        input.wheel = f32(input.wheel + args.number(1));
      },
    },
    key: {
      needs: 2,
      apply(input, args) {
        const name = args.text(1);
        const key = KEY_NAMES.find((known) => known === name);
        if (key) input.keys.add(key);
        else if (/^\d/.test(name)) input.keyCode = Number.parseInt(name, 10) | 0;
        else throw new Refusal(`input key ${name}: not a key`);
      },
    },
    text: {
      needs: 2,
      apply(input, args) {
        const text = input.text + args.text(1);
        if (text.length > MOST_PENDING_TEXT)
          throw new Refusal(`input text: over the limit of ${MOST_PENDING_TEXT} characters for one frame`);
        input.text = text;
      },
    },
    shift: {
      needs: 2,
      apply(input, args) {
        input.shift = args.integer(1) !== 0;
      },
    },
    pad: {
      needs: 3,
      apply(input, args) {
        const name = args.text(1);
        const button = PAD_BUTTONS.find((known) => known === name);
        if (!button) throw new Refusal(`input pad ${name}: not a button`);
        if (args.integer(2) !== 0) input.pad.add(button);
        else input.pad.delete(button);
      },
    },
  } satisfies Record<string, InputKind>),
);

const input: Request = {
  name: "input",
  usage: "pointer, wheel, key, text, pad or shift",
  needs: 1,
  summary: "Gives the next frame its input",
  run(session, args) {
    const kind = INPUT_KINDS.get(args.word(0));
    if (!kind || args.count < kind.needs) throw new Refusal(`input ${args.word(0)}: not understood`);
    kind.apply(session.input, args);
  },
};

const frame: Request = {
  name: "frame",
  usage: "[<t>]",
  needs: 0,
  summary: "Sets the clock, which may go backwards, and answers with the draw lines and the events",
  run(session, args) {
    const { shown, stages } = session;
    if (shown === undefined) throw new Refusal("frame: show a class first");
    if (args.count > 0) session.time = args.number(0);
    session.catalogue?.budget.refill();
    session.forgetOldStages();
    const stage = stages.get(shown) ?? new Stage(session, shown);
    if (stage !== session.lastStage) stage.unsettle();
    stages.set(shown, stage);
    session.lastStage = stage;
    return {
      lines: `frame ${session.dialect.writeReal(session.time)}\n${stage.frame(session.input.take(session.time))}end\n`,
    };
  },
};

export const FRAME_REQUESTS = [input, frame];
