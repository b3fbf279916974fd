import { dirname } from "node:path";
import { type Painting, paint, picturesFor } from "../../kit/pictures/paint.ts";
import { readLastFrame } from "../../kit/pictures/read-frame.ts";
import { type RenderOptions, renderComponent } from "../../kit/pictures/render-component.ts";
import { checkOutput, PNG_OUTPUT, writeOutput } from "../../platform/outputs.ts";
import type { PictureFlags } from "../picture-options.ts";

export async function runRender(file: string, flags: PictureFlags & RenderOptions): Promise<void> {
  save(await renderComponent(file, flags), file, flags.output);
}

export async function runPaint(file: string, flags: PictureFlags): Promise<void> {
  const painting = paint(await readLastFrame(file), flags, picturesFor(flags, dirname(file)));
  save({ ...painting, mistakes: painting.mistakes.map((mistake) => `understudy: ${mistake}`) }, file, flags.output);
}

function save({ png, mistakes, inputs }: Painting, input: string, output: string): void {
  checkOutput(output, PNG_OUTPUT, [input, ...inputs]);
  process.stderr.write(mistakes.map((mistake) => `${mistake}\n`).join(""));
  writeOutput(output, png);
}
