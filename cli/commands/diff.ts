import type { Command } from "commander";
import { addGameOptions, type GameOptions } from "../game-options.ts";
import { examples } from "../options.ts";

export function defineDiff(program: Command): void {
  const command = program
    .command("diff")
    .summary("say whether a fake game still matches the running game")
    .description(
      "Compare a fake game with a running game, and list each difference. The exit status is 1 if there is any.",
    )
    .argument("<app>", "the fake game's folder");
  addGameOptions(command)
    .option("--geometry", "also compare the elements' rectangles")
    .addHelpText(...examples("understudy diff fake-game --dir game/bin"))
    .action(async (app: string, options: GameOptions & { geometry?: boolean }) => {
      const { runDiff } = await import("../run/diff.ts");
      await runDiff(app, options);
    });
}
