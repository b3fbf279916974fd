import type { Command } from "commander";

export function defineConformance(_program: Command): void {}
