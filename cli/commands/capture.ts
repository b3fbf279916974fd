import type { Command } from "commander";

export function defineCapture(_program: Command): void {}
