import { checkTextLength, LimitExceeded, MAX_NESTING, nestingMessage } from "../limits.ts";
import type { Compilation, Complain } from "../problem.ts";
import { ERASED, type Place, type Source } from "../source.ts";
import { tidy } from "../value/strings.ts";
import { decodeEntities } from "./entities.ts";
import { type OpeningTag, readMarkup, type XmlAttribute } from "./markup.ts";
import { offsetsOf, type ParsedNode, parseXml } from "./xml-parser.ts";

/** A text with its white space tidied. It is never empty. */
export interface XmlText {
  readonly text: string;
  readonly at: Place;
}

export interface XmlElement {
  readonly tag: string;
  readonly at: Place;
  /** The attributes in written order, repeats included. */
  readonly attributes: readonly XmlAttribute[];
  /** The element's text, if it holds no other element. */
  readonly words: XmlText | undefined;
  readonly children: readonly (XmlElement | XmlText)[];
}

/** A run of text ends at a comment, or at anything else that is skipped. */
const RUN = new RegExp(`[^${ERASED}]+`, "g");

/** Reads a template's one root element, as leniently as ludic does. What that passes over goes to `warn`. */
export function readXml(source: Source, compilation: Compilation, warn?: Complain): XmlElement | undefined {
  checkTextLength(source.text.length);
  const { xml, tags } = readMarkup(source, compilation);
  const [root, second] = parseXml(xml).filter((node) => node.element);
  if (second) warn?.("a template has one root element: this one is dropped", source.at(offsetsOf(second).startIndex));
  return root && readElement(root, 1);

  function readElement(node: ParsedNode, depth: number): XmlElement {
    if (depth > MAX_NESTING) throw new LimitExceeded(nestingMessage("the XML is"));
    const { startIndex, endIndex = Number.POSITIVE_INFINITY } = offsetsOf(node);
    const { tag, attributes, closesItself, end } = tags.get(startIndex) as OpeningTag;
    const at = source.at(startIndex);
    if (endIndex > xml.length) warn?.(`<${tag}> is never closed`, at);
    else if (warn && !closesItself) checkCloseTag(tag, at, endIndex, warn);

    const content = node.element ?? [];
    if (!content.some((item) => item.element)) {
      const pieces = content.map(
        ({ cdata, "#text": text = "" }) => cdata?.[0]?.["#text"] ?? text.split(ERASED).map(decodeEntities).join(""),
      );
      return { tag, at, attributes, words: textAt(pieces.join(""), end), children: [] };
    }
    const children: (XmlElement | XmlText)[] = [];
    let offset = end;
    for (const item of content) {
      if (item.element) children.push(readElement(item, depth + 1));
      for (const { 0: written, index } of item["#text"]?.matchAll(RUN) ?? []) {
        const run = textAt(decodeEntities(written), offset + index);
        if (run) children.push(run);
      }
      offset = item.element ? (offsetsOf(item).endIndex ?? offset) : offset + (item["#text"]?.length ?? 0);
    }
    return { tag, at, attributes, words: undefined, children };
  }

  function textAt(written: string, offset: number): XmlText | undefined {
    const text = tidy(written);
    return text === "" ? undefined : { text, at: source.at(offset) };
  }
}

function checkCloseTag(tag: string, { source, offset }: Place, end: number, warn: Complain): void {
  const start = source.text.lastIndexOf("</", end - 1);
  const closer = source.text.slice(start + 2, end - 1).trim();
  if (closer !== tag) warn(`</${closer}> closes the <${tag}> of line ${source.locate(offset).line}`, source.at(start));
}
