import { BUILT_IN_COMMANDS } from "../../protocol/robot/commands.ts";
import { type IncomingAnswer, MalformedAnswer, readFields } from "../../protocol/robot/read-answers.ts";
import type { RequestParameters } from "../../protocol/robot/write-requests.ts";
import { ClientError, excerpt, RefusedError } from "../errors.ts";
import { AnswerFields } from "./answer-fields.ts";
import type { RawRequest } from "./connection.ts";
import * as state from "./read-state.ts";
import { readElement, readHit, readTree } from "./read-ui.ts";

type None = Record<string, never>;
type Space = { space?: "canvas" | "client" };
type At = { x: number; y: number };
type Target = { window?: string | undefined };
type Queued = Target & { wait?: boolean };
export type MouseButton = "left" | "right" | "middle";
type Press = Queued & Space & Partial<At> & { button?: MouseButton | undefined };
type Key = Queued & ({ key: string } | { scan: number });

/** Each command's parameters, named as in the protocol but in lower case. */
export interface RobotParameters {
  windows: None;
  "window.move": At & { w?: number; h?: number };
  "window.resize": Partial<At> & { w: number; h: number };
  "window.state": { state?: "normal" | "maximized" | "minimized" | "fullscreen" | "windowed" };
  fps: { n?: number; metrics?: boolean };
  scenes: { activeOnly?: boolean };
  resources: None;
  "ui.tree": { scene?: string | undefined; depth?: number | undefined };
  "ui.element": { name: string; hierarchy?: boolean };
  "ui.hittest": At;
  cmd: { text: string };
  signal: { event: string; tag?: number };
  screenshot: Space & Partial<At> & { file?: string; w?: number; h?: number };
  pixel: Space & At;
  "input.mode": Queued & { mode: "virtual" | "physical" };
  "input.reset": Queued;
  "input.state": Target;
  "input.wait": Target;
  "mouse.move": Queued & Space & At;
  "mouse.down": Press;
  "mouse.up": Press;
  "mouse.click": Press;
  "mouse.wheel": Queued & Space & Partial<At> & { delta: number };
  "key.down": Key;
  "key.up": Key;
  "key.tap": Key & { mods?: string | undefined; hold?: number | undefined };
  "key.type": Queued & { text: string };
}

export type RobotCommandName = (typeof BUILT_IN_COMMANDS)[number]["name"];
type InputCommandName = `${"input" | "mouse" | "key"}.${string}`;

const fromFields =
  <Result>(read: (body: AnswerFields) => Result) =>
  (lines: readonly string[]): Result =>
    read(new AnswerFields(readFields(lines)));
const nothing = (): undefined => undefined;

const readInputState = fromFields(state.readInputState);

/** The input commands all answer with the input state, so they need no row of their own. */
const READERS = {
  windows: fromFields(state.readWindows),
  "window.move": fromFields(state.readPlacement),
  "window.resize": fromFields(state.readPlacement),
  "window.state": fromFields((body) => ({ state: body.text("state"), ...state.readPlacement(body) })),
  fps: fromFields(state.readFps),
  scenes: fromFields(state.readScenes),
  resources: fromFields(state.readTextures),
  "ui.tree": readTree,
  "ui.element": fromFields(readElement),
  "ui.hittest": fromFields(readHit),
  cmd: nothing,
  signal: nothing,
  screenshot: fromFields(state.readScreenshot),
  pixel: fromFields(state.readPixel),
} satisfies Record<Exclude<RobotCommandName, InputCommandName>, (lines: readonly string[]) => unknown>;

export type RobotResult<Name extends RobotCommandName> = Name extends keyof typeof READERS
  ? ReturnType<(typeof READERS)[Name]>
  : state.InputState;

/** The parameters may be left out when none is required. */
export type ParametersOf<Name extends RobotCommandName> = None extends RobotParameters[Name]
  ? [parameters?: RobotParameters[Name]]
  : [parameters: RobotParameters[Name]];

export type RobotRequest = { [Name in RobotCommandName]: readonly [Name, ...ParametersOf<Name>] }[RobotCommandName];

export type RobotResults<Requests extends readonly RobotRequest[]> = {
  -readonly [Index in keyof Requests]: RobotResult<Requests[Index][0]>;
};

export function isBuiltInCommand(name: string): name is RobotCommandName {
  return BUILT_IN_COMMANDS.some((command) => command.name === name);
}

export function toRawRequest([command, parameters = {}]: readonly [string, RequestParameters?]): RawRequest {
  const { activeOnly, ...others } = parameters;
  const named = Object.entries(others).map(([key, value]) => [key.toUpperCase(), value]);
  // The engine takes any value of ACTIVE_ONLY, even `no`, as yes.
  return [command, Object.fromEntries([...named, ["ACTIVE_ONLY", activeOnly || undefined]])];
}

/** Gives an answer's typed result, or throws a `RefusedError` if the answer is an error. */
export function readResult<Name extends RobotCommandName>(
  [command, parameters = {}]: readonly [Name, RequestParameters?],
  answer: IncomingAnswer | undefined,
): RobotResult<Name> {
  if (!answer?.ok) {
    const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
    const request = [command, ...given.map(([key, value]) => `${key}=${value}`)].join(" ");
    throw new RefusedError(excerpt(request), answer?.message ?? "no answer");
  }
  try {
    return (READERS[command as keyof typeof READERS] ?? readInputState)(answer.lines) as RobotResult<Name>;
  } catch (cause) {
    throw cause instanceof MalformedAnswer ? new ClientError(`${command}: ${cause.message}`, { cause }) : cause;
  }
}
