export type {
  DrawOp,
  InputState,
  PreviewBox,
  PreviewClientOptions,
  PreviewEvent,
  PreviewFrame,
  PreviewNode,
  PreviewRule,
  RobotAnswer,
  RobotClientOptions,
  RobotRequest,
  RobotResult,
  SceneInfo,
  TreeEntry,
  UiElement,
  WindowInfo,
} from "./client/index.ts";
export { ClientError, PreviewClient, RefusedError, RobotClient, TimeoutError } from "./client/index.ts";
export { type CreateEngineOptions, createEngine, type TestEngine } from "./conformance/harness/create-engine.ts";
export { type CreateHostOptions, createHost, type TestHost } from "./conformance/harness/create-host.ts";
export type { PreviewHappening, RobotHappening } from "./conformance/journal/happenings.ts";
export type { Entry, Journal } from "./conformance/journal/journal.ts";
export type { Finding } from "./conformance/lint/rule.ts";
export type { AppScript, PhysicalInput, ScriptGame, ScriptScene } from "./engine/index.ts";
export { SetupError } from "./platform/setup-error.ts";
