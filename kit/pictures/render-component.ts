import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeRequest } from "../../client/preview/write-request.ts";
import { readRegularFile, startHost } from "../../host/node/start-host.ts";
import { capitalisedTags } from "../../host/vocabulary.ts";
import { Source, type TemplateProblem } from "../../layout/index.ts";
import { readText } from "../../platform/disk.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { dialectNamed } from "../../protocol/preview/dialect.ts";
import { splitWords, textOfWord } from "../../protocol/preview/words.ts";
import { splitLines } from "../../protocol/text.ts";
import { defaultFontFolder, typefaceFrom } from "../../render/node/bundled-font.ts";
import { ask, chain, type Send } from "../chain/chain.ts";
import { type Component, checkComponents, isAtlasCell } from "../check/check-components.ts";
import { ComponentFiles, withForwardSlashes } from "../check/component-files.ts";
import { ludicWith } from "../check/languages.ts";
import { firstCausesFirst } from "../check/mistakes.ts";
import { OurHost } from "../endpoints/our-host.ts";
import { pluginLoader } from "../plugins/sources.ts";
import { DEFAULT_VIEWPORT, type Painting, paint, picturesFor } from "./paint.ts";
import { lastFrameIn } from "./paint-frame.ts";
import { jsonText, type RenderOptions } from "./render-options.ts";

/** A request line, with the file or the flag that a refusal is to be blamed on. */
type Step = readonly [origin: string, line: string];

/** Plays the studio's part: it tells a host about the component, and paints the frame that it gets. */
export async function renderComponent(file: string, options: RenderOptions): Promise<Painting> {
  const { dialect = "latest", viewport = DEFAULT_VIEWPORT, scale = "", time } = options;
  const folder = dirname(file);
  const files = new ComponentFiles();
  const pictures = picturesFor(options, folder);
  const font = options.font ?? (existsSync(join(folder, "font.json")) ? folder : undefined);
  const locales = options.locale === undefined ? [...files.inFolder(folder, ".po").values()] : [options.locale];
  const name = files.nameOf(file);
  const extra = options.requests === undefined ? [] : stepsIn(options.requests);
  const declared = (kind: string) => extra.flatMap(([, line]) => wordsOf(kind, line));
  const others = declared("load").map(([other = ""]) => other);
  const natives = declared("native").map(([tag = ""]) => tag);
  const problems: TemplateProblem[] = [];
  const components = componentsUsedBy(file, [folder, ...(options.components ?? [])], [...others, ...natives], problems);

  const isNative = ([, line]: Step): boolean => wordsOf("native", line).length > 0;
  const steps: Step[] = [
    ["--viewport", `viewport ${viewport.width} ${viewport.height} ${scale}`],
    ...(font === undefined ? [] : [["--font", writeRequest("font", [font])] as const]),
    ...(locales.length === 1 ? [["--locale", writeRequest("locale", locales)] as const] : []),
    ...extra.filter(isNative),
    ...components.map(
      ({ name, xml, lss }): Step => [xml.file, writeRequest("load", [name, xml.text, lss.text, xml.file, lss.file])],
    ),
    ...(["model", "calls"] as const).flatMap((kind) => jsonStep(kind, name, options[kind])),
    [file, writeRequest("show", [name])],
    ...extra.filter((step) => !isNative(step)),
    // An animation starts in the first frame that shows it.
    [file, "frame"],
    ...(time === undefined ? [] : [["--time", `frame ${time.toFixed(6)}`] as const]),
  ];
  const failures = new Set<string>();
  const plugins = await pluginLoader(options)?.({ onFailure: (message) => failures.add(message) });
  const misses = new Set<string>();
  const host = await startHost({
    dialect,
    additions: plugins,
    defaultFont: true,
    onProblem: (problem) => problems.push(problem),
    onMissingKey: (key) =>
      misses.add(`the key ${key} has no translation${locales.length === 1 ? "" : "; name a .po with --locale"}`),
    pictureSize: (path) => pictures.find(path).size,
  });
  const interceptors = plugins?.interceptRequests(() => host.ended) ?? [];
  const send = chain(interceptors, new OurHost(host).send);
  let reply = "";
  for (const step of steps) reply = await play(send, step, misses, failures);
  // A plug-in may have changed the frame on its way.
  const ops =
    interceptors.length > 0 && failures.size === 0 ? lastFrameIn(reply, "the reply to frame") : host.lastFrame?.ops;

  const overrides = new Map(declared("file").map(([path = "", text = ""]) => [path, text]));
  const readFile = (path: string) => overrides.get(path) ?? readRegularFile(path);
  const used = components.flatMap(({ xml }) => [...capitalisedTags(xml.text)]);
  // The painter tells of the pictures that are in sight.
  const painted = new Set(ops?.map((op) => ("source" in op ? op.source : undefined)));
  const pictureProblem = (source: string) =>
    painted.has(source) || isAtlasCell(source) ? undefined : pictures.find(source).problem;
  const found = problems.concat(
    checkComponents({
      language: ludicWith(dialect, plugins),
      components,
      others: [...others, ...used],
      natives,
      readFile,
      pictureProblem,
    }),
  );

  // A font.json with no sheet of glyphs still decides the layout, and the bundled font is then fitted to it.
  const glyphs = font !== undefined && existsSync(join(font, "font.png")) ? font : undefined;
  const hasDefaultFont = font === undefined && dialectNamed(dialect).hasDefaultFont;
  const typeface = hasDefaultFont ? typefaceFrom(join(defaultFontFolder(), "font.json")) : undefined;
  const painting = paint(ops ?? [], { ...options, font: glyphs }, pictures, { typeface, painters: plugins?.painters });
  const unplaced = problems.flatMap(({ at, message }) => (at ? [] : message));
  return {
    ...painting,
    mistakes: [
      ...failures,
      ...firstCausesFirst(found).map(({ text }) => text),
      ...new Set(unplaced),
      ...misses,
      ...painting.mistakes,
    ],
    notes: [
      ...(painting.notes ?? []),
      ...(locales.length > 1 ? [`drew no translation; choose among ${locales.join(", ")} with --locale`] : []),
    ],
  };
}

/** The text arguments of a request line, if it is of this kind. */
function wordsOf(kind: string, line: string): string[][] {
  const [name, ...words] = splitWords(line, 3);
  return name === kind ? [words.map(textOfWord)] : [];
}

/** A refusal is the caller's mistake, unless a plug-in has failed. */
async function play(send: Send, [origin, line]: Step, misses: Set<string>, failures: Set<string>): Promise<string> {
  const { text: reply } = await ask(send, { text: line, via: "library" });
  const refusal = /^fail (".*")\n$/m.exec(reply)?.[1];
  if (refusal && failures.size === 0) throw new SetupError(`${origin}: ${JSON.parse(refusal)}`);
  for (const [, owner, name] of reply.matchAll(/^miss "(.*)" "(.*)"$/gm))
    misses.add(`${owner}: nothing answers ${name}(), so it gave null`);
  return reply;
}

/** The component, and every one that it uses and that one of the folders has. One that is nowhere is a problem. */
function componentsUsedBy(
  file: string,
  folders: readonly string[],
  provided: readonly string[],
  problems: TemplateProblem[],
): Component[] {
  const files = new ComponentFiles();
  const components: Component[] = [];
  const paths = new Map([[files.nameOf(file), file]]);
  for (const [name, path] of paths) {
    const xml = new Source(withForwardSlashes(path), readText(path));
    const styles = files.stylesOf(path);
    components.push({ name, xml, lss: new Source(withForwardSlashes(styles ?? path), styles ? readText(styles) : "") });
    for (const used of capitalisedTags(xml.text.replace(/<!--[\s\S]*?-->/g, ""))) {
      const found = paths.get(used) ?? folders.map((folder) => files.inFolder(folder, ".xml").get(used)).find(Boolean);
      if (found) paths.set(used, found);
      else if (!provided.includes(used)) {
        const message = `there is no ${used}.xml, so <${used}> is empty; name its folder with --components`;
        problems.push({ message, at: xml.at(xml.text.indexOf(`<${used}`)) });
      }
    }
  }
  return components;
}

function jsonStep(kind: "model" | "calls", name: string, option: RenderOptions["model"]): Step[] {
  if (option === undefined) return [];
  const [origin, text] = jsonText(kind, option);
  const [json = "null", more] = splitWords(text.replace(/[\r\n]/g, " "), 2);
  if (more !== undefined) throw new SetupError(`${origin}: there is more after its JSON value`);
  return [[origin, `${writeRequest(kind, [name])} ${json}`]];
}

function stepsIn(path: string): Step[] {
  const lines = splitLines(readText(path));
  return lines.flatMap((line, index): Step[] => (line.startsWith("#") ? [] : [[`${path}:${index + 1}`, line]]));
}
