import type { Command } from "commander";
import type { RenderOptions } from "../../kit/pictures/render-component.ts";
import { examples } from "../options.ts";
import { addPictureOptions, type PictureFlags } from "../picture-options.ts";

export function defineRender(program: Command): void {
  const command = program
    .command("render")
    .description("paint a component as a PNG, laid out as the real ludic engine lays it out")
    .argument("<file>", "the component's template, Name.xml; its styles are Name.lss beside it")
    .option("--model <file>", "a JSON object: the names that the template reads")
    .option("--calls <file>", "a JSON object: how its functions answer")
    .option("--locale <file>", "a gettext file, or en for none (default: the one .po beside the template)")
    .option("--components <dir>", "another folder of components; may be repeated", (dir, dirs: string[] = []) => [
      ...dirs,
      dir,
    ])
    .option("--requests <file>", "ui-preview requests to send before the frame, such as native, atlas, model or input");
  addPictureOptions(command)
    .addHelpText(
      "after",
      examples(
        "understudy render ui/Menu.xml --model menu.json -o menu.png",
        "understudy render ui/Menu.xml --viewport 1280x720 --font game/font --locale lang/de.po -o menu.png",
      ),
    )
    .action(async (file: string, options: PictureFlags & RenderOptions) => {
      const { runRender } = await import("../run/pictures.ts");
      await runRender(file, options);
    });
}
