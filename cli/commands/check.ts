import type { Command } from "commander";
import { examples } from "../options.ts";
import type { CheckOptions } from "../run/check.ts";

export function defineCheck(program: Command): void {
  program
    .command("check")
    .description("list the mistakes in templates and stylesheets, with those that the real host passes over in silence")
    .argument("<paths...>", ".xml and .lss files, or folders of them")
    .option("--native <tag>", "a tag that the game draws itself; may be repeated", (tag, tags: string[] = []) => [
      ...tags,
      tag,
    ])
    .addHelpText("after", examples("understudy check ui", "understudy check ui/Hud.xml --native minimap"))
    .action(async (paths: string[], options: CheckOptions) => {
      const { runCheck } = await import("../run/check.ts");
      process.exitCode = runCheck(paths, options);
    });
}
