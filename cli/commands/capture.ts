import type { Command } from "commander";
import { addGameOptions, type GameOptions } from "../game-options.ts";
import { examples } from "../options.ts";

const DESCRIPTION = `Read a running game through its Robot API, and write an app folder that mirrors its UI.
With a command, run that against the game too, and record how the game reacts. The exit status is then the command's.`;

export function defineCapture(program: Command): void {
  const command = program
    .command("capture")
    .summary("make a fake game from a running one, by watching your tests use it")
    .description(DESCRIPTION)
    .usage("[options] <out> [-- <command...>]")
    .argument("<out>", "the folder to write: a new one, or an earlier capture to add to")
    .argument("[command...]", "the program and its arguments; it finds its folder in ROBOT_DIR");
  addGameOptions(command)
    .addHelpText(
      ...examples(
        "understudy capture --dir game/bin fake-game -- npm test",
        "understudy exec --app fake-game -- npm test",
      ),
    )
    .action(async (out: string, commandLine: string[], options: GameOptions) => {
      const { runCapture } = await import("../run/capture.ts");
      await runCapture(out, commandLine, options);
    });
}
