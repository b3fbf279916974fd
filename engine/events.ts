export type { Observer } from "./base/events.ts";
