import type { Command } from "commander";
import { addSharedOptions, optionOrEnvironment, type SharedFlags } from "../options.ts";

export interface UiPreviewOptions extends SharedFlags {
  readonly font?: string;
  readonly defaultFont: boolean;
}

/** The flags are declared apart from the command's action, so that the bare host can read them without loading it. */
export function declareUiPreview(command: Command): Command {
  command
    .addOption(optionOrEnvironment("--font <dir>", "measure text with this folder's font.json"))
    .option("--no-default-font", "start with no font in the latest dialect too, rather than Noto Sans");
  // The real host ignores what it does not know, so a studio may pass more.
  return addSharedOptions(command).allowUnknownOption().allowExcessArguments();
}
