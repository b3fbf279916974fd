import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { type Manifest, readManifest } from "../../engine/app/manifest.ts";
import { NO_MESSAGE_BOX } from "../../engine/app/stock.ts";
import { readReactions } from "../../engine/reactions/reactions.ts";
import type { Source, TemplateProblem } from "../../layout/index.ts";
import type { Complain } from "../../layout/problem.ts";
import type { XmlElement } from "../../layout/template/xml.ts";
import { syntaxMistakeIn } from "../../platform/syntax-check.ts";
import { didYouMean } from "../../protocol/nearest.ts";
import { messageOf } from "../../protocol/refusal.ts";
import { sameName } from "../../protocol/text.ts";
import { sourceOf } from "./component-files.ts";
import { isHandler } from "./unknown-names.ts";

/** What is known of an app folder, apart from its templates. */
export interface AppFindings {
  readonly problems: readonly TemplateProblem[];
  /** The template of each scene that has one. */
  readonly scenes: readonly string[];
  /** Reports a scene or a window that one of a tag's actions names, and that the app lacks. */
  checkElement(element: XmlElement, complain: Complain): void;
}

/** Checks `app.json`, that each scene has its template, the reactions, and the syntax of the script, which is not run. */
export function checkApp(folder: string): AppFindings {
  const problems: TemplateProblem[] = [];
  const complain: Complain = (message, at) => void problems.push({ message, at });
  const source = sourceOf(join(folder, "app.json"), "", complain);
  const placeOf = (text: string) => source.at(Math.max(0, source.text.indexOf(JSON.stringify(text))));
  let manifest: Manifest;
  try {
    manifest = readManifest(source.text);
  } catch (error) {
    if (problems.length === 0) complainOfJson(error, source, complain);
    return { problems, scenes: [], checkElement() {} };
  }

  const { windows, script, reactions } = manifest;
  const allScenes = windows.flatMap((window) => window.scenes);
  const scenes = allScenes.filter(({ stock }) => !stock);
  for (const { name, ui } of scenes) {
    if (!ui || existsSync(join(folder, `${ui}.xml`))) continue;
    complain(`scene ${name} needs the template ${ui}.xml; add it, or give the scene "ui": false`, placeOf(ui));
  }
  if (script !== undefined) {
    const path = isAbsolute(script) ? script : join(folder, script);
    if (existsSync(path)) checkSyntax(path, complain);
    else complain(`script: there is no ${script}`, placeOf(script));
  }
  const names = { scene: allScenes.map(({ name }) => name), window: [...windows.map(({ name }) => name), "main", "0"] };
  if (reactions !== undefined)
    checkReactions(
      sourceOf(isAbsolute(reactions) ? reactions : join(folder, reactions), "", complain),
      names,
      complain,
    );
  return {
    problems,
    scenes: scenes.flatMap(({ ui }) => ui || []),
    checkElement: (element, complainOfElement) => {
      checkActions(element, names, complainOfElement);
      if (script === undefined && !windows[0]?.stock.includes("message")) checkMessageCalls(element, complainOfElement);
    },
  };
}

function complainOfJson(error: unknown, source: Source, complain: Complain): void {
  const line = Number(/on line (\d+)/.exec(messageOf(error))?.[1] ?? 1);
  complain(messageOf(error), source.at(offsetOf(source, line)));
}

function checkReactions(source: Source, names: Record<"scene" | "window", string[]>, complain: Complain): void {
  try {
    for (const [call, name] of readReactions(source.text).flatMap((reaction) => reaction.do.flatMap(Object.entries))) {
      const mistake = /(To|Scene|Window)$/.test(call) ? namingMistake(call, name, names) : undefined;
      if (mistake) complain(`${call}: ${mistake}`, source.at(Math.max(0, source.text.indexOf(JSON.stringify(name)))));
    }
  } catch (error) {
    if (source.text !== "") complainOfJson(error, source, complain);
  }
}

function namingMistake(call: string, name: string, names: Record<"scene" | "window", string[]>): string | undefined {
  const kind = call.endsWith("Window") ? "window" : "scene";
  if (names[kind].some((known) => sameName(known, name))) return undefined;
  return `app.json has no ${kind} ${name}${didYouMean(name, names[kind])}`;
}

/** A call that takes the name of a scene or a window, written as a literal. */
const NAMING_CALL = /\b(switchTo|showScene|hideScene|openWindow|closeWindow)\s*\(\s*(?:'([^']*)'|"([^"]*)")\s*\)/g;

function checkActions(element: XmlElement, names: Record<"scene" | "window", string[]>, complain: Complain): void {
  for (const { value, at } of element.attributes.filter(isHandler)) {
    for (const [, call = "", single, name = single ?? ""] of value.matchAll(NAMING_CALL)) {
      const mistake = namingMistake(call, name, names);
      if (mistake) complain(`${call}(): ${mistake}`, at);
    }
  }
}

/** These calls need the stock message box, unless a script answers them. */
function checkMessageCalls(element: XmlElement, complain: Complain): void {
  for (const { value, at } of element.attributes.filter(isHandler)) {
    const [, call] = /\b(showMessage|showQuestion|showConfirm)\s*\(/.exec(value) ?? [];
    if (call) complain(`${call}(): ${NO_MESSAGE_BOX}`, at);
  }
}

function checkSyntax(path: string, complain: Complain): void {
  const mistake = syntaxMistakeIn(path);
  if (!mistake) return;
  const source = sourceOf(path, "", complain);
  complain(mistake.message, source.at(offsetOf(source, mistake.line) + mistake.column - 1));
}

function offsetOf({ text }: Source, line: number): number {
  return text.split("\n", line - 1).reduce((offset, { length }) => offset + length + 1, 0);
}
