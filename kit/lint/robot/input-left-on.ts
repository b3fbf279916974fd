import { keyAt, keyNamed } from "../../../engine/input/keys.ts";
import type { RobotRule } from "./rule.ts";

/** What the client has asked of one window. An answer's own state is no guide, since with `WAIT: no` it is the old one. */
interface AskedState {
  readonly name: string;
  isVirtual: boolean;
  readonly held: Set<string>;
}

const BUTTON_NUMBERS: Readonly<Record<string, string>> = { 1: "left", 2: "right", 3: "middle" };

function heldBy(command: string, { KEY, SCAN, BUTTON }: Readonly<Record<string, string>>): string {
  if (command.startsWith("key.")) return (KEY ? keyNamed(KEY) : keyAt(Number(SCAN)))?.name ?? `${KEY || SCAN}`;
  const button = BUTTON?.toLowerCase() || "left";
  return `the ${BUTTON_NUMBERS[button] ?? button} button`;
}

function apply(state: AskedState, command: string, params: Readonly<Record<string, string>>): void {
  if (command === "input.mode") state.isVirtual = params.MODE?.toLowerCase() === "virtual";
  if (command === "input.reset" || (command === "input.mode" && !state.isVirtual)) state.held.clear();
  if (command.endsWith(".down")) state.held.add(heldBy(command, params));
  if (command.endsWith(".up")) state.held.delete(heldBy(command, params));
}

const CHANGES_STATE = /^(input\.(mode|reset)|(key|mouse)\.(down|up))$/;

export const inputLeftOn: RobotRule = {
  name: "input-left-on",
  finds: "The run ended with keys or buttons held, or the client made a window virtual and left it so",
  watch(report, { startsVirtual, tellsOfClosing }) {
    const paramsBySerial = new Map<number, Record<string, string>>();
    const windows = new Map<string, AskedState>();
    return {
      hear(happening) {
        if (happening.type === "window" && !happening.open) windows.delete(happening.window.toLowerCase());
        if (happening.type === "request" && CHANGES_STATE.test(happening.command)) {
          paramsBySerial.set(happening.serial, happening.params);
        }
        if (happening.type !== "answer") return;
        if (happening.command === "understudy.reset" && happening.status === "OK") windows.clear();
        const params = paramsBySerial.get(happening.serial);
        paramsBySerial.delete(happening.serial);
        if (!params || happening.status !== "OK") return;
        const name = happening.body[0]?.replace(/^window: /, "").replace(/^main$/, "Main") ?? "Main";
        const state = windows.get(name.toLowerCase()) ?? { name, isVirtual: false, held: new Set() };
        windows.set(name.toLowerCase(), state);
        apply(state, happening.command, params);
      },
      finish() {
        for (const { name, isVirtual, held } of windows.values()) {
          const mayHaveClosed = name !== "Main" && !tellsOfClosing;
          if (mayHaveClosed) continue;
          if (held.size === 0 && (!isVirtual || startsVirtual)) continue;
          const holding = held.size > 0 ? ` with ${[...held].join(", ")} held` : "";
          report(`the window ${name} was left in virtual mode${holding}; end with input.mode and MODE: physical`);
        }
      },
    };
  },
};
