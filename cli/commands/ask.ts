import type { Command } from "commander";
import { addGameOptions, type GameOptions } from "../game-options.ts";
import { examples } from "../options.ts";

export function defineAsk(program: Command): void {
  const command = program
    .command("ask")
    .description("send one Robot API request to a running game, real or emulated, and print its answer")
    .argument("<cmd>", "the command, such as ui.tree")
    .argument("[KEY=VALUE...]", "its parameters");
  addGameOptions(command)
    .option("--json", "print the answer as JSON")
    .addHelpText(
      ...examples(
        "understudy ask ui.tree",
        "understudy ask --json ui.element NAME=OkButton",
        "understudy ask --dir game/bin screenshot FILE=now.png",
      ),
    )
    .action(async (name: string, parameters: string[], options: GameOptions & { json?: boolean }) => {
      const { runAsk } = await import("../run/ask.ts");
      await runAsk(name, parameters, options);
    });
}
