/** A value that the template reads from its scene's model. */
interface ModelValue {
  readonly variable: string;
}

export type WrittenAttributes = Record<string, string | number | boolean | ModelValue | undefined>;

export interface WrittenElement {
  readonly tag: string;
  /** An attribute that is `true` is written with no value, and one that is `false` or `undefined` is left out. */
  readonly attributes: WrittenAttributes;
  /** The text between the tags, for which `survivesAsText` must hold. */
  readonly text?: string | undefined;
  readonly children: readonly WrittenElement[];
}

/** In a template an opening brace starts an expression, so it is written as an expression whose value is a brace. */
const ESCAPES = new Map([
  ["&", "&amp;"],
  ["<", "&lt;"],
  ['"', "&quot;"],
  ["{", "{'{'}"],
]);

function escapeText(text: string, special: RegExp): string {
  return text.replace(special, (character) => ESCAPES.get(character) ?? `&#${character.charCodeAt(0)};`);
}

/** An attribute of only digits and points is read as a number, which would turn `007` into `7`. */
const READ_AS_NUMBER = /^(?=.)-?[\d.]*$/;
const PLAIN_INTEGER = /^(0|[1-9]\d{0,8})$/;

function attributeValue(value: string | number | ModelValue): string {
  if (typeof value === "object") return `{${value.variable}}`;
  if (typeof value === "number") return String(value);
  if (READ_AS_NUMBER.test(value) && !PLAIN_INTEGER.test(value)) return `{'${value}'}`;
  return escapeText(value, /[&<"{\t\r\n]/g);
}

/** Whether a text can stand between tags, where its white space is trimmed and collapsed. An attribute keeps it. */
export function survivesAsText(text: string): boolean {
  return /^\S+( \S+)*$/.test(text) && !/\p{Cc}/u.test(text);
}

export function writeXml({ tag, attributes, text, children }: WrittenElement, indent = ""): string {
  const written = Object.entries(attributes).map(([name, value]) => {
    if (value === undefined || value === false) return "";
    return value === true ? ` ${name}` : ` ${name}="${attributeValue(value)}"`;
  });
  const opening = `${indent}<${tag}${written.join("")}`;
  if (text !== undefined) return `${opening}>${escapeText(text, /[&<{]/g)}</${tag}>\n`;
  if (children.length === 0) return `${opening}/>\n`;
  return `${opening}>\n${children.map((child) => writeXml(child, `${indent}  `)).join("")}${indent}</${tag}>\n`;
}
