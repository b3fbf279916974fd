import type { Command } from "commander";
import { addSharedOptions, examples, optionOrEnvironment, type SharedFlags } from "../options.ts";

export interface UiPreviewOptions extends SharedFlags {
  readonly font?: string;
  readonly defaultFont: boolean;
}

export function defineUiPreview(program: Command): void {
  const command = program
    .command("ui-preview")
    .description("be the ludic ui-preview host: requests on stdin, replies on stdout")
    .addOption(optionOrEnvironment("--font <dir>", "measure text with this folder's font.json"))
    .option("--no-default-font", "start with no font in the latest dialect too, rather than Noto Sans");
  addSharedOptions(command)
    // The real host ignores what it does not know, so a studio may pass more.
    .allowUnknownOption()
    .allowExcessArguments()
    .addHelpText("after", examples("understudy ui-preview --dialect engine", "echo hello | ludic-ui-preview"))
    .action(async (options: UiPreviewOptions) => {
      const { runUiPreview } = await import("../run/ui-preview.ts");
      await runUiPreview(options, command.args);
    });
}
