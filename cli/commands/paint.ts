import type { Command } from "commander";

export function definePaint(_program: Command): void {}
