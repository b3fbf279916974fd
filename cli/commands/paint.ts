import type { Command } from "commander";
import { examples } from "../options.ts";
import { addPictureOptions, type PictureFlags } from "../picture-options.ts";

export function definePaint(program: Command): void {
  const command = program
    .command("paint")
    .description("paint a frame's draw lines, from any ui-preview host, as a PNG")
    .argument("[frame]", "a file of the host's reply lines, of which the last frame is painted (default: stdin)");
  addPictureOptions(command)
    .addHelpText(
      ...examples(
        "understudy paint frame.txt -o frame.png",
        "ludic ui-preview < requests.txt | understudy paint --viewport 1280x720 -o frame.png",
        "understudy paint frame.txt --pictures game --atlas icons=game/icons.png --font game/font -o frame.png",
      ),
    )
    .action(async (frame: string | undefined, options: PictureFlags) => {
      const { runPaint } = await import("../run/pictures.ts");
      await runPaint(frame ?? "-", options);
    });
}
