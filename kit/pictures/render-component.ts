import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Host } from "../../host/host.ts";
import { startHost } from "../../host/node/start-host.ts";
import { capitalisedTags } from "../../host/vocabulary.ts";
import { describeProblem } from "../../layout/index.ts";
import { readText } from "../../platform/disk.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { splitWords } from "../../protocol/preview/words.ts";
import { ComponentFiles, withForwardSlashes } from "../check/component-files.ts";
import { DEFAULT_VIEWPORT, type Painting, type PaintOptions, paint, picturesFor } from "./paint.ts";

export interface RenderOptions extends PaintOptions {
  readonly model?: string;
  readonly calls?: string;
  readonly locale?: string;
  readonly components?: readonly string[];
  readonly requests?: string;
}

/** A request line, with the file or the flag that a refusal is to be blamed on. */
type Step = readonly [origin: string, line: string];

const text = (value: string): string => JSON.stringify(value);

/** Plays the studio's part: it tells a host about the component, and paints the frame that it gets. */
export async function renderComponent(file: string, options: RenderOptions): Promise<Painting> {
  const { viewport = DEFAULT_VIEWPORT } = options;
  const folder = dirname(file);
  const files = new ComponentFiles();
  const font = options.font ?? (existsSync(join(folder, "font.json")) ? folder : undefined);
  const locale = options.locale ?? onlyLocaleIn(folder, files);
  const name = text(files.nameOf(file));
  const extra = options.requests === undefined ? [] : stepsIn(options.requests);
  const isNative = ([, line]: Step): boolean => splitWords(line, 1)[0] === "native";
  const steps: Step[] = [
    ["--viewport", `viewport ${viewport.width} ${viewport.height}`],
    ...(font === undefined ? [] : [["--font", `font ${text(font)}`] as const]),
    ...(locale === undefined ? [] : [["--locale", `locale ${text(locale)}`] as const]),
    ...extra.filter(isNative),
    ...loadSteps(file, [folder, ...(options.components ?? [])], files),
    ...(["model", "calls"] as const).flatMap((request) => jsonStep(`${request} ${name}`, options[request])),
    [file, `show ${name}`],
    ...extra.filter((step) => !isNative(step)),
    [file, "frame"],
  ];

  const pictures = picturesFor(options, folder);
  const said = new Set<string>();
  const host = await startHost({
    dialect: "engine",
    onProblem: (problem) => said.add(describeProblem(problem)),
    pictureSize: (path) => pictures.find(path).size,
  });
  for (const step of steps) await play(host, step, said);
  // A font.json with no sheet of glyphs still decides the layout; the bundled font is then fitted to it.
  const glyphs = font !== undefined && existsSync(join(font, "font.png")) ? font : undefined;
  const painting = paint(host.lastFrame?.ops ?? [], { ...options, font: glyphs }, pictures);
  return { ...painting, mistakes: [...said, ...painting.mistakes] };
}

async function play(host: Host, [origin, line]: Step, said: Set<string>): Promise<void> {
  const reply = await host.answer(line);
  const refusal = /^fail (".*")\n$/m.exec(reply)?.[1];
  if (refusal) throw new SetupError(`${origin}: ${JSON.parse(refusal)}`);
  for (const [, owner, name] of reply.matchAll(/^miss "(.*)" "(.*)"$/gm))
    said.add(`${owner}: nothing answers ${name}(), so it gave null`);
}

/** Loads the component, and every one that it uses and that one of the folders has. */
function loadSteps(file: string, folders: readonly string[], files: ComponentFiles): Step[] {
  const steps: Step[] = [];
  const paths = new Map([[files.nameOf(file), file]]);
  for (const [name, path] of paths) {
    const xml = readText(path);
    const styles = files.stylesOf(path);
    const words = [
      name,
      xml,
      styles === undefined ? "" : readText(styles),
      ...[path, styles ?? path].map(withForwardSlashes),
    ];
    steps.push([path, `load ${words.map(text).join(" ")}`]);
    for (const used of capitalisedTags(xml.replace(/<!--[\s\S]*?-->/g, ""))) {
      const found = paths.get(used) ?? folders.map((folder) => files.inFolder(folder, ".xml").get(used)).find(Boolean);
      if (found) paths.set(used, found);
      else
        process.stderr.write(
          `${path}: there is no ${used}.xml, so <${used}> is empty; name its folder with --components\n`,
        );
    }
  }
  return steps;
}

function jsonStep(request: string, path: string | undefined): Step[] {
  if (path === undefined) return [];
  const [json = "null", more] = splitWords(readText(path).replace(/[\r\n]/g, " "), 2);
  if (more !== undefined) throw new SetupError(`${path}: there is more after its JSON value`);
  return [[path, `${request} ${json}`]];
}

function stepsIn(path: string): Step[] {
  const lines = readText(path).split(/\r\n?|\n/);
  return lines.flatMap((line, index): Step[] => (line.startsWith("#") ? [] : [[`${path}:${index + 1}`, line]]));
}

function onlyLocaleIn(folder: string, files: ComponentFiles): string | undefined {
  const found = [...files.inFolder(folder, ".po").values()];
  if (found.length <= 1) return found[0];
  process.stderr.write(`understudy: drew English; choose among ${found.join(", ")} with --locale\n`);
  return undefined;
}
