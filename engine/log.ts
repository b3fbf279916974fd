export type { EngineProblem as Problem } from "./base/log.ts";
