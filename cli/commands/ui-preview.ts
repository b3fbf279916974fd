import type { Command } from "commander";

export function defineUiPreview(_program: Command): void {}
