import { REQUESTS, type RequestName } from "../../protocol/preview/requests.ts";
import * as classes from "./classes.ts";
import * as frames from "./frame.ts";
import type { Handler, RequestTable } from "./handler.ts";
import * as inspection from "./inspect.ts";
import * as setup from "./setup.ts";

const HANDLERS: Record<RequestName, Handler> = { ...setup, ...classes, ...frames, ...inspection };

export const LUDIC_REQUESTS: RequestTable = new Map(
  Object.entries(REQUESTS).map(([name, description]) => [name, { ...description, run: HANDLERS[name as RequestName] }]),
);
