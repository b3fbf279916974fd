export { ClientError, RefusedError, TimeoutError } from "./client/errors.ts";
export {
  type ComponentSource,
  PreviewClient,
  type PreviewClientOptions,
  type PreviewFrame,
  type PreviewTransport,
} from "./client/preview/preview-client.ts";
export type { RobotParameters, RobotRequest, RobotResult } from "./client/robot/commands.ts";
export type { RobotClientOptions, RobotExchange } from "./client/robot/connection.ts";
export type { InputState, SceneInfo, WindowInfo } from "./client/robot/read-state.ts";
export type { Hit, TreeEntry, UiElement } from "./client/robot/read-ui.ts";
export { type ElementCondition, type GestureOptions, RobotClient } from "./client/robot/robot-client.ts";
export { type CreateEngineOptions, createEngine, type TestEngine } from "./conformance/harness/create-engine.ts";
export { type CreateHostOptions, createHost, type TestHost } from "./conformance/harness/create-host.ts";
export type { PreviewHappening, RobotHappening } from "./conformance/journal/happenings.ts";
export type { Entry, Journal } from "./conformance/journal/journal.ts";
export type { Finding } from "./conformance/lint/rule.ts";
export type { AppScript, PhysicalInput, ScriptGame, ScriptScene } from "./engine/index.ts";
export type { IncomingAnswer as RobotAnswer } from "./engine/wire/read-answers.ts";
export type { DrawOp } from "./host/wire/read-draw.ts";
export type { PreviewEvent } from "./host/wire/read-events.ts";
export type { PreviewBox, PreviewNode, PreviewRule } from "./host/wire/read-inspection.ts";
export { SetupError } from "./platform/setup-error.ts";
