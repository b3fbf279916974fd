import { dirname } from "node:path";
import { type Painting, paint, picturesFor } from "../../kit/pictures/paint.ts";
import { readLastFrame } from "../../kit/pictures/read-frame.ts";
import { render } from "../../kit/pictures/render.ts";
import type { RenderOptions } from "../../kit/pictures/render-options.ts";
import { pluginLoader } from "../../kit/plugins/sources.ts";
import { checkOutput, PNG_OUTPUT, writeOutput } from "../../platform/outputs.ts";
import { ExitStatus } from "../exit-status.ts";
import type { PictureFlags } from "../picture-options.ts";

export async function runRender(path: string, flags: PictureFlags & RenderOptions): Promise<void> {
  const painting = await render(path, flags);
  save(painting, path, flags.output);
  process.exitCode = painting.mistakes.length === 0 ? ExitStatus.success : ExitStatus.failed;
}

/** A frame may name pictures that are not at hand, so here a placeholder is only remarked on. */
export async function runPaint(file: string, flags: PictureFlags): Promise<void> {
  const failures = new Set<string>();
  const { painters } = (await pluginLoader(flags)?.({ onFailure: (message) => failures.add(message) })) ?? {};
  const painting = paint(await readLastFrame(file, painters), flags, picturesFor(flags, dirname(file)), { painters });
  save(
    { ...painting, mistakes: [...failures], notes: [...painting.mistakes, ...(painting.notes ?? [])] },
    file,
    flags.output,
  );
  process.exitCode = failures.size === 0 ? ExitStatus.success : ExitStatus.failed;
}

function save({ png, mistakes, notes = [], inputs }: Painting, input: string, output: string): void {
  checkOutput(output, PNG_OUTPUT, [input, ...inputs]);
  process.stderr.write(
    [...mistakes, ...notes.map((note) => `understudy: ${note}`)].map((line) => `${line}\n`).join(""),
  );
  writeOutput(output, png);
}
