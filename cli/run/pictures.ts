import type { Painting } from "../../kit/pictures/paint.ts";
import { paintLastFrame } from "../../kit/pictures/paint-frame.ts";
import { render } from "../../kit/pictures/render.ts";
import type { RenderOptions } from "../../kit/pictures/render-options.ts";
import { checkOutput, PNG_OUTPUT, writeOutput } from "../../platform/outputs.ts";
import { ExitStatus } from "../exit-status.ts";
import type { PictureFlags } from "../picture-options.ts";

export async function runRender(path: string, flags: PictureFlags & RenderOptions): Promise<void> {
  save(await render(path, flags), path, flags.output);
}

export async function runPaint(file: string, flags: PictureFlags): Promise<void> {
  save(await paintLastFrame(file, flags), file, flags.output);
}

function save({ png, mistakes, notes = [], inputs }: Painting, input: string, output: string): void {
  checkOutput(output, PNG_OUTPUT, [input, ...inputs]);
  process.stderr.write(
    [...mistakes, ...notes.map((note) => `understudy: ${note}`)].map((line) => `${line}\n`).join(""),
  );
  writeOutput(output, png);
  process.exitCode = mistakes.length === 0 ? ExitStatus.success : ExitStatus.failed;
}
