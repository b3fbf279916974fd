import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { VOCABULARY as APUS_VOCABULARY } from "../../engine/view/vocabulary.ts";
import { readRegularFile } from "../../host/node/start-host.ts";
import { ludicVocabulary } from "../../host/vocabulary.ts";
import { audit } from "../../layout/audit.ts";
import { describeProblem, Library, Source, type TemplateProblem, type Vocabulary } from "../../layout/index.ts";
import { readText } from "../../platform/disk.ts";
import { filesUnder, isFolder } from "../../platform/find-file.ts";
import { SetupError } from "../../platform/setup-error.ts";
import { dialectNamed } from "../../protocol/preview/dialect.ts";
import { ComponentFiles, hasExtension, withForwardSlashes } from "./component-files.ts";

const LUDIC_VOCABULARY = ludicVocabulary(dialectNamed("spec"));

export interface CheckOptions {
  readonly native?: readonly string[];
}

const isChecked = (path: string): boolean => hasExtension(path, ".xml") || hasExtension(path, ".lss");

export function check(
  paths: readonly string[],
  { native = [] }: CheckOptions,
): { files: string[]; mistakes: string[] } {
  const files = [...new Set(paths.flatMap(filesAt))];
  const problems = [LUDIC_VOCABULARY, APUS_VOCABULARY].flatMap((vocabulary) =>
    problemsIn(
      files.filter((file) => vocabularyOf(file) === vocabulary),
      vocabulary,
      native,
    ),
  );
  return { files, mistakes: [...new Set(problems.sort(byPlace).map(describeProblem))] };
}

function filesAt(path: string): string[] {
  if (!existsSync(path)) throw new SetupError(`cannot read ${path}: no such file or directory`);
  const found = (isFolder(path) ? filesUnder(path).map((file) => join(path, file)) : [path]).filter(isChecked);
  if (found.length === 0) throw new SetupError(`${path}: expected an .xml or .lss file, or a folder with some`);
  return found;
}

/** The templates of an app folder are written in the Apus engine's tags. */
function vocabularyOf(file: string): Vocabulary {
  return [".", ".."].some((up) => existsSync(join(dirname(file), up, "app.json"))) ? APUS_VOCABULARY : LUDIC_VOCABULARY;
}

function problemsIn(paths: readonly string[], vocabulary: Vocabulary, natives: readonly string[]): TemplateProblem[] {
  const problems: TemplateProblem[] = [];
  const report = (problem: TemplateProblem): void => void problems.push(problem);
  const library = new Library({
    vocabulary,
    readFile: readRegularFile,
    report,
    doubt: (message, at) => report({ message, at }),
  });
  const files = new ComponentFiles();
  for (const tag of natives) library.declareNative(tag);
  for (const folder of new Set(paths.map(dirname)))
    for (const name of files.inFolder(folder, ".xml").keys()) library.declare(name);

  const sourceOf = (path: string | undefined, otherwise: string): Source => {
    const empty = new Source(withForwardSlashes(path ?? ""), otherwise);
    try {
      return path === undefined ? empty : new Source(empty.file, readText(path));
    } catch (error) {
      report({ message: (error as Error).message, at: empty.at(0) });
      return empty;
    }
  };
  // Each is loaded under its path, so that two components of one name in different folders are both looked at.
  const definitions = paths.map((path) => {
    const [xml, lss] = hasExtension(path, ".xml") ? [path, files.stylesOf(path)] : [undefined, path];
    return library.load(path, { xml: sourceOf(xml, "<row/>"), lss: sourceOf(lss, "") });
  });
  for (const definition of definitions) audit(definition, library, report);
  return problems;
}

function byPlace({ at: a }: TemplateProblem, { at: b }: TemplateProblem): number {
  if (!a || !b) return Number(Boolean(a)) - Number(Boolean(b));
  return a.source.file === b.source.file ? a.offset - b.offset : a.source.file < b.source.file ? -1 : 1;
}
