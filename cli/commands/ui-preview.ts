import type { Command } from "commander";
import { examples } from "../options.ts";
import { declareUiPreview, type UiPreviewOptions } from "./ui-preview-flags.ts";

export function defineUiPreview(program: Command): void {
  const command = declareUiPreview(program.command("ui-preview"))
    .description("be the ludic ui-preview host: requests on stdin, replies on stdout")
    .addHelpText(...examples("understudy ui-preview --dialect engine", "echo hello | ludic-ui-preview"))
    .action(async (options: UiPreviewOptions) => {
      const { runUiPreview } = await import("../run/ui-preview.ts");
      await runUiPreview(options, command.args);
    });
}
