import type { Command } from "commander";
import type { CheckOptions } from "../../kit/check/check.ts";
import type { PluginOptions } from "../../kit/plugins/sources.ts";
import { counted } from "../../protocol/text.ts";
import { ExitStatus } from "../exit-status.ts";
import { addWhole, dialectOption, examples, pluginOption } from "../options.ts";

export function defineCheck(program: Command): void {
  program
    .command("check")
    .description(
      "list the mistakes in templates, stylesheets and fake games, with those that an engine passes over in silence",
    )
    .argument("<paths...>", ".xml and .lss files, folders of them, or app folders")
    .addOption(dialectOption().default("latest"))
    .option("--native <tag>", "a tag that the game draws itself; may be repeated", addWhole)
    .option("--pictures <dir>", "where picture paths start (default: the working directory, or any above the template)")
    .addOption(pluginOption())
    .addHelpText(
      ...examples("understudy check ui", "understudy check my-game", "understudy check ui/Hud.xml --native minimap"),
    )
    .action(async (paths: string[], options: CheckOptions & PluginOptions) => {
      const { check } = await import("../../kit/check/check.ts");
      const { files, mistakes } = await check(paths, options);
      process.stdout.write(mistakes.map(({ text }) => `${text}\n`).join(""));
      process.stderr.write(`${counted(mistakes.length, "mistake")} in ${counted(files.length, "file")}\n`);
      process.exitCode = mistakes.length === 0 ? ExitStatus.success : ExitStatus.failed;
    });
}
