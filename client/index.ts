export type { IncomingAnswer as RobotAnswer } from "../engine/wire/read-answers.ts";
export type { DrawOp } from "../host/wire/read-draw.ts";
export type { PreviewEvent } from "../host/wire/read-events.ts";
export type { PreviewBox, PreviewNode, PreviewRule } from "../host/wire/read-inspection.ts";
export { ClientError, RefusedError, TimeoutError } from "./errors.ts";
export {
  type ComponentSource,
  PreviewClient,
  type PreviewClientOptions,
  type PreviewFrame,
  type PreviewTransport,
} from "./preview/preview-client.ts";
export type { RobotParameters, RobotRequest, RobotResult } from "./robot/commands.ts";
export type { RobotClientOptions, RobotExchange } from "./robot/connection.ts";
export type { InputState, SceneInfo, WindowInfo } from "./robot/read-state.ts";
export type { Hit, TreeEntry, UiElement } from "./robot/read-ui.ts";
export { type ElementCondition, type GestureOptions, RobotClient } from "./robot/robot-client.ts";
