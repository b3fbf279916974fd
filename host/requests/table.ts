import { CLASS_REQUESTS } from "./classes.ts";
import { FRAME_REQUESTS } from "./frame.ts";
import { INSPECTION_REQUESTS } from "./inspect.ts";
import type { Request } from "./request.ts";
import { SETUP_REQUESTS } from "./setup.ts";

export const REQUESTS: ReadonlyMap<string, Request> = new Map(
  [...SETUP_REQUESTS, ...CLASS_REQUESTS, ...FRAME_REQUESTS, ...INSPECTION_REQUESTS].map((request) => [
    request.name,
    request,
  ]),
);
