import type { Command } from "commander";
import { examples, optionOrEnvironment } from "../options.ts";
import { addEngineOptions, type EngineFlags } from "./robot.ts";

export interface ExecFlags extends EngineFlags {
  readonly app?: string;
  readonly keep?: string;
}

const EXIT_STATUS = `
The exit status is the command's, or 128+n after signal n. It is 127 if the command is not found, 126 if it
cannot be run, 2 for a mistake in the set-up, and 1 if the command passed but the fake is broken, the target
failed, or --lint fail found something.`;

export function defineExec(program: Command): void {
  const command = program
    .command("exec")
    .summary("run a command beside a fresh fake game, and clean up after both")
    .description("Start a fake game in a fresh folder, run a command with ROBOT_DIR naming it, and clean up.")
    .usage("[options] -- <command...>")
    .argument("<command...>", "the program and its arguments; no shell reads them")
    .passThroughOptions()
    .addOption(optionOrEnvironment("--app <folder>", "the app folder (default: the built-in demo)"))
    .addOption(optionOrEnvironment("--keep <folder>", "use this folder for the two files, and leave it behind"));
  addEngineOptions(command)
    .addHelpText("after", EXIT_STATUS)
    .addHelpText(
      "after",
      examples(
        "understudy exec -- understudy ask ui.tree",
        "understudy exec --app my-game --clock fast --lint fail -- npm test",
        "understudy exec --fault crlf --fault half-written -- python3 client.py",
      ),
    )
    .action(async (commandLine: string[], flags: ExecFlags) => {
      const { runExec } = await import("../run/exec.ts");
      await runExec(commandLine, flags);
    });
}
