import type { Command } from "commander";
import type { RenderOptions } from "../../kit/pictures/render-options.ts";
import { addWhole, dialectOption, examples } from "../options.ts";
import { addPictureOptions, type PictureFlags } from "../picture-options.ts";

export function defineRender(program: Command): void {
  const command = program
    .command("render")
    .description("paint a ludic component or a fake game's scene as a PNG; the exit status is 1 if it has mistakes")
    .argument("<path>", "a template, Name.xml, with its styles in Name.lss beside it; or a fake game's folder")
    .addOption(dialectOption().default("latest"))
    .option("--scene <name>", "which scene of a fake game (default: the one that it starts with)")
    .option("--time <seconds>", "how long after it appears, for animations (default: 0)", Number)
    .option("--scale <number>", "pixels to a design pixel (default: the height over 1080; 1 for a scene)", Number)
    .option("--model <file>", "a JSON object: the names that the template reads")
    .option("--calls <file>", "a JSON object: how its functions answer")
    .option("--locale <file>", "a gettext file, or en for none (default: the one .po beside the template)")
    .option("--components <dir>", "another folder of components; may be repeated", addWhole)
    .option("--requests <file>", "ui-preview requests to send before the frame, such as native, atlas, model or input");
  addPictureOptions(command)
    .addHelpText(
      ...examples(
        "understudy render ui/Menu.xml --model menu.json -o menu.png",
        "understudy render ui/Menu.xml --viewport 1280x720 --font game/font --locale lang/de.po -o menu.png",
        "understudy render my-game --scene Settings --time 0.5 --scale 2 -o settings.png",
      ),
    )
    .action(async (file: string, options: PictureFlags & RenderOptions) => {
      const { runRender } = await import("../run/pictures.ts");
      await runRender(file, options);
    });
}
