export type { ClientTime } from "./client/deadline.ts";
export { ClientError, RefusedError, TimeoutError } from "./client/errors.ts";
export {
  type ComponentSource,
  PreviewClient,
  type PreviewClientOptions,
  type PreviewFrame,
  type PreviewTransport,
} from "./client/preview/preview-client.ts";
export type { RobotParameters, RobotRequest, RobotResult } from "./client/robot/commands.ts";
export type { ElementCondition } from "./client/robot/conditions.ts";
export type { RobotClientOptions, RobotExchange } from "./client/robot/connection.ts";
export type { ElementTarget } from "./client/robot/locate.ts";
export type { InputState, SceneInfo, WindowInfo } from "./client/robot/read-state.ts";
export type { Hit, TreeEntry, UiElement } from "./client/robot/read-ui.ts";
export { type GestureOptions, RobotClient } from "./client/robot/robot-client.ts";
export type { AppScript, PhysicalInput, ScriptGame, ScriptScene } from "./engine/index.ts";
export { type CheckOptions, type CheckResult, check } from "./kit/check/check.ts";
export type { Mistake } from "./kit/check/mistakes.ts";
export type { PreviewHappening, RobotHappening } from "./kit/journal/happenings.ts";
export type { Entry, Journal } from "./kit/journal/journal.ts";
export { type CreateEngineOptions, createEngine, type TestEngine } from "./kit/library/create-engine.ts";
export { type CreateHostOptions, createHost, type TestHost } from "./kit/library/create-host.ts";
export type { Finding } from "./kit/lint/rule.ts";
export type { Painting } from "./kit/pictures/paint.ts";
export { render } from "./kit/pictures/render.ts";
export type { RenderOptions } from "./kit/pictures/render-options.ts";
export type * from "./kit/plugins/api.ts";
export { SetupError } from "./platform/setup-error.ts";
export type { ProtocolOp as DrawOp } from "./protocol/preview/read-draw.ts";
export type { PreviewEvent } from "./protocol/preview/read-events.ts";
export type { PreviewBox, PreviewNode, PreviewRule } from "./protocol/preview/read-inspection.ts";
export type { IncomingAnswer as RobotAnswer } from "./protocol/robot/read-answers.ts";
