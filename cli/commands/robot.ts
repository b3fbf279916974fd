import type { Command } from "commander";

export function defineRobot(_program: Command): void {}
