import { checkTextLength, LimitExceeded, MAX_NESTING, nestingMessage } from "../limits.ts";
import type { Complain } from "../problem.ts";
import type { Place, Source } from "../source.ts";
import { tidy } from "../value/strings.ts";
import { decodeEntities } from "./entities.ts";
import { extentOf, type ParsedNode, parseXml } from "./xml-parser.ts";

export interface XmlAttribute {
  readonly name: string;
  readonly value: string;
  /** Where its value starts, or its name if it has none. */
  readonly at: Place;
}

/** Tidied and never empty. */
export interface XmlText {
  readonly text: string;
  readonly at: Place;
}

export interface XmlElement {
  readonly tag: string;
  readonly at: Place;
  /** In written order, repeats included. */
  readonly attributes: readonly XmlAttribute[];
  /** Its text, when it holds no element. */
  readonly words: XmlText | undefined;
  readonly children: readonly (XmlElement | XmlText)[];
}

const TAG_NAME = /<([\w\-:.]*)/y;
/** An attribute, or the end of the tag. Whatever else stands among the attributes is skipped. */
const ATTRIBUTE = /([\w\-:.]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'))?|[/?>]|$/g;

/** Reads a template's one root element, as leniently as ludic does. What that passes over goes to `doubt`. */
export function readXml(source: Source, complain: Complain, doubt?: Complain): XmlElement | undefined {
  checkTextLength(source.text.length);
  const [root, second] = parseXml(source, complain).filter((node) => node.element);
  if (second) doubt?.("a template has one root element: this one is dropped", source.at(extentOf(second).startIndex));
  return root && readElement(root, 1);

  function readElement(node: ParsedNode, depth: number): XmlElement {
    if (depth > MAX_NESTING) throw new LimitExceeded(nestingMessage("the XML is"));
    const { startIndex } = extentOf(node);
    const { tag, attributes, end } = readOpeningTag(source, startIndex);
    const at = source.at(startIndex);
    if (source.text[end - 1] === "/" && source.text[end] !== ">")
      complain(`<${tag}> has a / that is not before its >; put a value in quotes`, source.at(end - 1));
    if (doubt) checkClosing(node, tag, at, doubt);

    const content = node.element ?? [];
    if (!content.some((item) => item.element)) {
      const words = content.map((item) => item.cdata?.[0]?.["#text"] ?? decodeEntities(item["#text"] ?? "")).join("");
      return { tag, at, attributes, words: textAt(words, end), children: [] };
    }
    const children: (XmlElement | XmlText)[] = [];
    let offset = end;
    for (const item of content) {
      const child = item.element ? readElement(item, depth + 1) : textAt(decodeEntities(item["#text"] ?? ""), offset);
      if (child) children.push(child);
      offset = item.element ? (extentOf(item).endIndex ?? offset) : offset + (item["#text"]?.length ?? 0);
    }
    return { tag, at, attributes, words: undefined, children };
  }

  function textAt(written: string, offset: number): XmlText | undefined {
    const text = tidy(written);
    return text === "" ? undefined : { text, at: source.at(offset) };
  }
}

function readOpeningTag(source: Source, start: number): { tag: string; attributes: XmlAttribute[]; end: number } {
  TAG_NAME.lastIndex = start;
  const tag = TAG_NAME.exec(source.text)?.[1] ?? "";
  const attributes: XmlAttribute[] = [];
  ATTRIBUTE.lastIndex = start + 1 + tag.length;
  for (;;) {
    const match = ATTRIBUTE.exec(source.text);
    const name = match?.[1];
    if (!match || name === undefined) return { tag, attributes, end: ATTRIBUTE.lastIndex };
    const written = match[2] ?? match[3];
    attributes.push({
      name,
      value: decodeEntities(written?.replaceAll("\r\n", "\n") ?? ""),
      at: source.at(written === undefined ? match.index : ATTRIBUTE.lastIndex - 1 - written.length),
    });
  }
}

function checkClosing(node: ParsedNode, tag: string, at: Place, doubt: Complain): void {
  const { text } = at.source;
  const { endIndex = Number.POSITIVE_INFINITY } = extentOf(node);
  if (endIndex > text.length) doubt(`<${tag}> is never closed`, at);
  else if (text[endIndex - 2] !== "/") {
    const closeStart = text.lastIndexOf("</", endIndex - 1);
    const closer = text.slice(closeStart + 2, endIndex - 1).trim();
    const { line } = at.source.locate(at.offset);
    if (closer !== tag) doubt(`</${closer}> closes the <${tag}> of line ${line}`, at.source.at(closeStart));
  }
}
