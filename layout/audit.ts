import type { Definition } from "./component-class.ts";
import type { Library } from "./library.ts";
import { Budget } from "./limits.ts";
import type { Complain, Report } from "./problem.ts";
import { missingKeyframesMessage } from "./sheet/keyframes.ts";
import { unknownPseudoClassMessage } from "./sheet/selector.ts";
import { toStyleValue, type WrittenName } from "./style/declarations.ts";
import { rootInheritance, Style } from "./style/style.ts";
import { StyleWriter } from "./style/style-writer.ts";
import { attributeOf, missingAttributeMessage, REQUIRED_ATTRIBUTES, type Template } from "./template/template.ts";
import type { Value } from "./value/value.ts";

const ANY_VIEWPORT = { width: 1920, height: 1080, scale: 1 };

type Declared = WrittenName & { readonly constant: Value | undefined; readonly written: string };

/** A percentage as a greatest size is no limit at all. Working templates have it, so it is not counted as a mistake. */
const HARMLESS = /^max-(width|height): .* takes no percentage$/;

/**
 * Finds, without a frame, the mistakes that a frame reports only for what it shows, and some that it never reports.
 * `onPicture` is told of each picture that a declaration names.
 */
export function audit({ template, sheet }: Definition, library: Library, report: Report, onPicture: Complain): void {
  const rules = sheet.flatMap((file) => file.rules);
  for (const { selector, at } of rules) {
    for (const name of selector.unknownPseudoClasses) report({ message: unknownPseudoClassMessage(name), at });
  }
  const stops = sheet.flatMap(({ keyframes }) => [...keyframes.values()].flat());
  for (const block of new Set([...rules, ...stops].map((holder) => holder.block)))
    auditDeclarations(block.declarations);
  for (const { name, at } of stops.flatMap(({ block }) => block.declarations)) {
    if (library.properties.get(name)?.accepts.includes("a colour"))
      report({ message: `${name}: only numbers can be animated`, at });
  }
  auditStructure(template);
  auditTemplate(template);

  function auditTemplate({ role, tag, at, attributes, style, children }: Template): void {
    if (role === "element" && library.options.vocabulary.reservedTags?.has(tag))
      report({ message: `<${tag}>: there is no such element`, at });
    if (role === "element") auditDeclarations(attributes.filter(({ name }) => library.properties.has(name)));
    auditDeclarations(style?.declarations ?? []);
    for (const { name, at: where } of attributes) {
      if (/^-?[\d.]/.test(name))
        report({ message: `${name} is read as an attribute; put a value in quotes`, at: where });
    }
    let openIf = false;
    for (const child of children) {
      if (child.role === "else" && !openIf)
        report({ message: "<else> follows no <if>, so it never shows", at: child.at });
      if (child.role === "if" || child.role === "else") openIf = child.role === "if";
      auditStructure(child);
      auditTemplate(child);
    }
  }

  function auditStructure(tag: Template): void {
    if (tag.role !== "if" && tag.role !== "each") return;
    const attribute = attributeOf(tag, REQUIRED_ATTRIBUTES[tag.role]);
    if (!attribute) report({ message: missingAttributeMessage(tag.role), at: tag.at });
    else if (!attribute.written.includes("{") && typeof attribute.constant === "string") {
      report({
        message: `${attribute.name}="${attribute.written}" is plain text; put an expression in { }`,
        at: attribute.at,
      });
    }
  }

  /** Finds the name of a second property in a value, outside its holes, quotes and brackets. */
  function declarationInside(value: string): string | undefined {
    if (!value.includes(":")) return undefined;
    const bare = value.replace(/\{[^{}]*\}|"[^"]*"|'[^']*'|\([^()]*\)/g, "_");
    return bare.match(/(?<= )[\w-]+(?= ?:)/g)?.find((name) => library.properties.has(name) || name.startsWith("--"));
  }

  /** A value with a hole or a variable in it can only be judged in a frame. */
  function auditDeclarations(declarations: readonly Declared[]): void {
    for (const declaration of declarations) {
      const value = declaration.constant === undefined ? undefined : toStyleValue(declaration.constant);
      const swallowed = declarationInside(String(value ?? declaration.written));
      if (swallowed) {
        report({ message: `${declaration.name}: a ; is missing before ${swallowed}`, at: declaration.at });
        continue;
      }
      const known = value !== undefined && !String(value).includes("var(");
      if (!known && library.properties.has(declaration.name)) continue;
      const parent = rootInheritance(1);
      const style = new Style(parent);
      const writer = new StyleWriter(style, {
        properties: library.properties,
        budget: new Budget(),
        viewport: ANY_VIEWPORT,
        parent,
        isScreen: false,
        warn: (problem) => HARMLESS.test(problem.message) || report(problem),
      });
      writer.applyAll([[declaration, value ?? ""]]);
      for (const problem of writer.problems) report(problem);
      for (const source of [style.picture, style.borderImage?.source]) {
        if (source && declaration.at) onPicture(source, declaration.at);
      }
      const name = style.animation?.name;
      if (name && !library.keyframes(name)) report({ message: missingKeyframesMessage(name), at: declaration.at });
    }
  }
}
