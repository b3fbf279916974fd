import type { Command } from "commander";
import type { CheckOptions } from "../../kit/check/check.ts";
import { ExitStatus } from "../exit-status.ts";
import { examples } from "../options.ts";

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
      const { check } = await import("../../kit/check/check.ts");
      const { files, mistakes } = check(paths, options);
      process.stdout.write(mistakes.map((mistake) => `${mistake}\n`).join(""));
      process.stderr.write(`${counted(mistakes, "mistake")} in ${counted(files, "file")}\n`);
      process.exitCode = mistakes.length === 0 ? ExitStatus.success : ExitStatus.failed;
    });
}

const counted = ({ length }: readonly unknown[], noun: string): string => `${length} ${noun}${length === 1 ? "" : "s"}`;
