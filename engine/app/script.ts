export type { AppScript } from "../script/script.ts";
