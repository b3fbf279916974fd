import { audit } from "../../layout/audit.ts";
import {
  type ClassSource,
  Library,
  LimitExceeded,
  type ReadFile,
  type TemplateProblem,
  type Vocabulary,
} from "../../layout/index.ts";
import { PieceCounter } from "../../layout/limits.ts";
import type { Complain } from "../../layout/problem.ts";
import { readXml, type XmlElement } from "../../layout/template/xml.ts";
import type { Language } from "./languages.ts";
import { findRepeatedIds } from "./repeated-ids.ts";
import { literalOf, unheardHandlersFinder, unknownNamesFinder, withNearestName } from "./unknown-names.ts";

export interface Component extends ClassSource {
  /** The tag that uses it. */
  readonly name: string;
}

/** Components that are used together, and what they may rely on. */
export interface ComponentSet {
  readonly language: Language;
  readonly components: readonly Component[];
  /** The names of further components, which may be used but are not checked. */
  readonly others?: Iterable<string>;
  readonly natives?: readonly string[] | undefined;
  /** The components that an app's scenes show. */
  readonly scenes?: readonly Component[];
  /** Reads what a sheet imports. */
  readonly readFile: ReadFile;
  /** Says why a picture that a file names cannot be drawn. Without this, pictures are not checked. */
  readonly pictureProblem?: (source: string, file: string) => string | undefined;
  /** Called with every tag, for checks that the caller adds. */
  readonly checkElement?: (element: XmlElement, complain: Complain) => void;
  /** Called once with every template, if none is left unchecked. */
  readonly checkTogether?: (
    roots: readonly XmlElement[],
    isElement: (tag: string) => boolean,
    complain: Complain,
  ) => void;
}

/** A prefix of two letters or more and a colon name a cell of an atlas, which only a running host can know. */
export const isAtlasCell = (source: string): boolean => /^[^:/\\]{2,}:/.test(source);

/** Finds the mistakes in templates and sheets that are held in memory. It runs no frame, and needs no model. */
export function checkComponents(set: ComponentSet): TemplateProblem[] {
  const { language, components, readFile } = set;
  const problems: TemplateProblem[] = [];
  const report = (problem: TemplateProblem): void => void problems.push(problem);
  const complain: Complain = (message, at) => report({ message, at });
  const checkPicture: Complain = (source, at) => {
    if (source === "") return;
    const problem = set.pictureProblem?.(source, at.source.file);
    if (problem) complain(`cannot draw ${source}: ${problem}`, at);
  };

  const library = new Library({ vocabulary: vocabularyOf(set), readFile, report, warn: complain });
  for (const tag of set.natives ?? []) library.declareNative(tag);
  const classNames = [...components.map(({ name }) => name), ...(set.others ?? [])];
  for (const name of classNames) library.declare(name);
  // Each is loaded under a name of its own, so that two of one name in different folders are both looked at.
  const definitions = components.map((component, index) => library.load(` ${index}`, component));
  for (const definition of definitions) audit(definition, library, report, checkPicture);

  const selectors = definitions
    .flatMap(({ sheet }) => sheet)
    .flatMap(({ rules }) => rules.map(({ selector }) => selector.text));
  const selected = new Set(selectors.flatMap((text) => text.match(/(?<=\[)[\w-]+/g) ?? []));
  const findUnknownNames = unknownNamesFinder(language, library, selected, complain);
  const findUnheardHandlers = unheardHandlersFinder(components, library, complain);
  const visit = (element: XmlElement): void => {
    findUnknownNames(element);
    findUnheardHandlers(element);
    set.checkElement?.(element, complain);
    const src = library.specOf(element.tag)?.kind === "image" ? literalOf(element, "src") : undefined;
    if (src) checkPicture(src.value, src.at);
    for (const child of element.children) if ("tag" in child) visit(child);
  };
  const roots = new Map(components.map((component) => [component, rootOf(component)]));
  const named = new Map([...roots].reverse().map(([{ name }, root]) => [name, root]));
  const scenes = new Set(set.scenes);
  for (const [component, root] of roots) {
    if (!root) continue;
    visit(root);
    if (!scenes.has(component)) findRepeatedIds([root], complain, language.idsAreGlobal ? () => undefined : undefined);
  }
  const sceneRoots = (set.scenes ?? []).flatMap((scene) => roots.get(scene) ?? []);
  findRepeatedIds(sceneRoots, complain, (tag) => (library.specOf(tag) ? undefined : named.get(tag)));
  const allRoots = [...roots.values()].filter((root) => root !== undefined);
  // What a component declares or uses can be judged only when the whole app is at hand.
  const isWhole = classNames.every((name) => named.has(name));
  if (isWhole) set.checkTogether?.(allRoots, (tag) => library.specOf(tag) !== undefined, complain);
  const tags = [...language.vocabulary.tags.keys(), ...(set.natives ?? []), ...classNames];
  return problems.map((problem) => withNearestName(problem, tags, library));
}

function vocabularyOf({ language: { vocabulary, yieldingTags }, components, scenes }: ComponentSet): Vocabulary {
  const tags = new Map(vocabulary.tags);
  for (const component of components) {
    if (yieldingTags?.includes(component.name) && !scenes?.includes(component)) tags.delete(component.name);
  }
  return { ...vocabulary, tags };
}

/** Loading the component has already reported whatever reading its XML finds. */
function rootOf({ xml }: Component): XmlElement | undefined {
  try {
    return readXml(xml, { complain: () => {}, pieces: new PieceCounter() });
  } catch (error) {
    if (error instanceof LimitExceeded) return undefined;
    throw error;
  }
}
