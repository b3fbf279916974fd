import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { readRegularFile } from "../../host/node/start-host.ts";
import type { Additions } from "../../host/vocabulary.ts";
import type { TemplateProblem } from "../../layout/index.ts";
import type { Complain } from "../../layout/problem.ts";
import { filesUnder, isFolder } from "../../platform/find-file.ts";
import { SetupError } from "../../platform/setup-error.ts";
import type { DialectName } from "../../protocol/dialect-table.ts";
import { getOrAdd, groupBy } from "../../protocol/maps.ts";
import { PictureFiles } from "../../render/node/picture-files.ts";
import { type PluginOptions, pluginLoader } from "../plugins/sources.ts";
import { checkApp } from "./check-app.ts";
import { type Component, checkComponents, isAtlasCell } from "./check-components.ts";
import { appAround, ComponentFiles, foldersAbove, hasExtension, sourceOf } from "./component-files.ts";
import { APUS, ludicWith } from "./languages.ts";
import { checkMenus } from "./menus.ts";
import { firstCausesFirst, type Mistake } from "./mistakes.ts";

export interface CheckOptions {
  /** Which ludic reads the stylesheets. Default: `latest`. */
  readonly dialect?: DialectName | undefined;
  /** Tags that the game draws itself. */
  readonly native?: readonly string[] | undefined;
  /** The folder where a ludic template's picture paths start. Default: the working directory, or any above the template. */
  readonly pictures?: string | undefined;
}

type Paths = string | readonly string[];

export interface CheckResult {
  readonly files: readonly string[];
  /** A mistake that may be the cause of others comes before them. */
  readonly mistakes: readonly Mistake[];
}

/** No tag can use a component of this name. */
const NO_NAME = " ";

const isManifest = (path: string): boolean => basename(path) === "app.json";
const isChecked = (path: string): boolean =>
  hasExtension(path, ".xml") || hasExtension(path, ".lss") || isManifest(path);

/** Finds the mistakes in templates, stylesheets and app folders. A path with nothing to check is a `SetupError`. */
export function check(paths: Paths, options?: CheckOptions & { readonly plugins?: undefined }): CheckResult;
/** Plug-ins add their tags and properties to ludic's. They load asynchronously, so the result is a promise. */
export function check(paths: Paths, options: CheckOptions & PluginOptions): CheckResult | Promise<CheckResult>;
export function check(paths: Paths, options: CheckOptions & PluginOptions = {}): CheckResult | Promise<CheckResult> {
  // Nothing is drawn or asked here, so a plug-in that has loaded cannot fail.
  const loading = pluginLoader(options)?.({ onFailure: () => {} });
  return loading?.then((additions) => checkFiles(paths, options, additions)) ?? checkFiles(paths, options);
}

function checkFiles(paths: Paths, options: CheckOptions, additions?: Additions): CheckResult {
  if (options.pictures !== undefined && !isFolder(options.pictures)) {
    throw new SetupError(`--pictures ${options.pictures}: there is no such folder`);
  }
  const files = [...new Set([paths].flat().flatMap(filesAt))];
  const problems = [...groupBy(files, appAround)].flatMap(([app, own]) =>
    app === undefined ? ludicProblems(own, options, additions) : appProblems(app, own),
  );
  return { files, mistakes: firstCausesFirst(problems) };
}

function filesAt(path: string): string[] {
  if (!existsSync(path)) throw new SetupError(`cannot read ${path}: no such file or directory`);
  if (isManifest(path)) return filesAt(dirname(path));
  const found = isFolder(path)
    ? filesUnder(path)
        .map((file) => join(path, file))
        .filter((file) => !isManifest(file) || appAround(file))
    : [path];
  if (!found.some(isChecked)) throw new SetupError(`${path}: expected an .xml or .lss file, or a folder with some`);
  return found.filter(isChecked);
}

function ludicProblems(
  paths: readonly string[],
  { dialect = "latest", native, pictures }: CheckOptions,
  additions?: Additions,
): TemplateProblem[] {
  const { problems, ...read } = readComponents(paths);
  const byFolder = new Map<string, PictureFiles>();
  const pictureProblem = (source: string, file: string): string | undefined => {
    if (isAtlasCell(source)) return undefined;
    const folders = pictures === undefined ? [dirname(file), ".", ...foldersAbove(dirname(file))] : [pictures];
    const files = getOrAdd(byFolder, folders.join(), () => new PictureFiles({ folders }));
    const { path, problem } = files.find(source);
    return path === undefined && pictures === undefined ? `${problem}; name its folder with --pictures` : problem;
  };
  // An import that starts with a slash is read from the game's root, which may be any folder above the files.
  const roots = [".", ...new Set(paths.flatMap(foldersAbove))];
  const readFile = (path: string) => readFirst(roots, path);
  return problems.concat(
    checkComponents({ language: ludicWith(dialect, additions), ...read, natives: native, readFile, pictureProblem }),
  );
}

function readFirst(folders: readonly string[], path: string): string | undefined {
  const found = folders.map((folder) => resolve(folder, path)).find(existsSync);
  return found && readRegularFile(found);
}

function appProblems(folder: string, paths: readonly string[]): TemplateProblem[] {
  const app = checkApp(folder);
  const { problems, components: all } = readComponents(paths.filter((path) => !isManifest(path)));
  // Only a template beside `app.json` or beside a scene's is a component.
  const folders = new Set([".", ...app.scenes.map(dirname)].map((inside) => resolve(folder, inside)));
  const components = all.map((each) =>
    folders.has(resolve(dirname(each.xml.file))) ? each : { ...each, name: NO_NAME },
  );
  const byPath = new Map(components.map((component) => [resolve(component.xml.file), component]));
  const pictures = new PictureFiles({ folders: [folder] });
  const found = checkComponents({
    language: APUS,
    checkTogether: checkMenus,
    components,
    others: [...folders].filter(isFolder).flatMap((each) => [...new ComponentFiles().inFolder(each, ".xml").keys()]),
    scenes: app.scenes.flatMap((ui) => byPath.get(resolve(folder, `${ui}.xml`)) ?? []),
    readFile: (path) => readFirst([".", folder], path),
    pictureProblem: (source) => pictures.find(source).problem,
    checkElement: app.checkElement,
  });
  return [...(paths.some(isManifest) ? app.problems : []), ...problems, ...found];
}

/** A sheet that is named by itself is read as a component with no name and an empty template. */
function readComponents(paths: readonly string[]): {
  components: Component[];
  others: string[];
  problems: TemplateProblem[];
} {
  const problems: TemplateProblem[] = [];
  const complain: Complain = (message, at) => void problems.push({ message, at });
  const files = new ComponentFiles();
  const components = paths.map((path) => {
    const [xml, lss] = hasExtension(path, ".xml") ? [path, files.stylesOf(path)] : [undefined, path];
    return {
      name: xml === undefined ? NO_NAME : files.nameOf(xml),
      xml: sourceOf(xml, "<div/>", complain),
      lss: sourceOf(lss, "", complain),
    };
  });
  const others = [...new Set(paths.map(dirname))].flatMap((folder) => [...files.inFolder(folder, ".xml").keys()]);
  return { components, others, problems };
}
