import type { Command } from "commander";
import { addGameOptions, type GameOptions } from "../game-options.ts";
import { examples } from "../options.ts";

export function defineCapture(program: Command): void {
  const command = program
    .command("capture")
    .description("read a running game through its Robot API, and write an app folder that mirrors its UI")
    .argument("<out>", "the folder to write, which must be new or empty");
  addGameOptions(command)
    .addHelpText("after", examples("understudy capture --dir game/bin fake-game", "understudy robot fake-game"))
    .action(async (out: string, options: GameOptions) => {
      const { runCapture } = await import("../run/capture.ts");
      await runCapture(out, options);
    });
}
