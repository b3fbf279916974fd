import { checkCount, MAX_ELEMENTS } from "../limits.ts";
import type { Compilation } from "../problem.ts";
import { ERASED, type Place, type Source } from "../source.ts";
import { decodeEntities } from "./entities.ts";

export interface XmlAttribute {
  readonly name: string;
  readonly value: string;
  /** Where the value starts, or the name if there is no value. */
  readonly at: Place;
}

export interface OpeningTag {
  readonly tag: string;
  /** The attributes in written order, repeats included. */
  readonly attributes: readonly XmlAttribute[];
  readonly closesItself: boolean;
  readonly end: number;
}

/** Markup that is not an opening tag, by how it starts. */
const OTHER_MARKUP = new Map([
  ["<![CDATA[", { closer: "]]>", what: "a CDATA section", skipped: false }],
  ["</", { closer: ">", what: "a close tag", skipped: false }],
  ["<!--", { closer: "-->", what: "a comment", skipped: true }],
  ["<?", { closer: "?>", what: "a processing instruction", skipped: true }],
  ["<!", { closer: ">", what: "a declaration", skipped: true }],
]);
const OPENER = /<(?:!\[CDATA\[|!--|[/?!]|[\w\-:.]*)/g;
/** Finds the next attribute or the end of the tag. Whatever else stands among the attributes is skipped. */
const ATTRIBUTE = /([\w\-:.]+)(?:\s*=\s*("[^"]*"?|'[^']*'?))?|[/?]>?|>|$/g;
const SHORTEST_EMPTY_TAG = "<a/>".length;

/**
 * ludic accepts much that an XML parser refuses or reads differently. This reads the opening tags as ludic does, and
 * gives them by offset. It also gives the text with those tags made plain and all that ludic skips erased.
 */
export function readMarkup(source: Source, compilation: Compilation): { xml: string; tags: Map<number, OpeningTag> } {
  const { text } = source;
  const tags = new Map<number, OpeningTag>();
  let xml = "";
  for (;;) {
    OPENER.lastIndex = xml.length;
    const { 0: opener, index: start } = OPENER.exec(text) ?? { index: text.length };
    xml += text.slice(xml.length, start);
    if (opener === undefined) return { xml, tags };
    const other = OTHER_MARKUP.get(opener);
    const close = other ? text.indexOf(other.closer, start + opener.length) : -1;
    const tag = other ? undefined : readOpeningTag(source, opener.slice(1), start + opener.length, compilation);
    if (tag) {
      checkCount(tags.set(start, tag).size, MAX_ELEMENTS, "elements in a template");
      const length = tag.end - start;
      xml += tag.closesItself
        ? `${"<".padEnd(Math.max(length, SHORTEST_EMPTY_TAG) - 2, "a")}/>`
        : `${"<".padEnd(length - 1, "a")}>`;
    } else if (other && close >= 0) {
      if (opener !== "</") compilation.pieces.add();
      const end = close + other.closer.length;
      xml += other.skipped ? ERASED.repeat(end - start) : text.slice(start, end);
    } else {
      const reason = `${other?.what ?? "a quote in this tag"} is never closed${other ? "" : " (write a < in text as &lt;)"}`;
      compilation.complain(`cannot read the XML from here: ${reason}`, source.at(start));
      return { xml, tags };
    }
  }
}

/** Gives undefined if a value's quote is never closed. */
function readOpeningTag(
  source: Source,
  tag: string,
  from: number,
  { complain, pieces }: Compilation,
): OpeningTag | undefined {
  const attributes: XmlAttribute[] = [];
  for (let offset = from; ; ) {
    ATTRIBUTE.lastIndex = offset;
    const { 0: whole, 1: name, 2: quoted, index } = ATTRIBUTE.exec(source.text) as RegExpExecArray;
    offset = index + whole.length;
    if (whole === "/") complain(`<${tag}> has a / that is not before its >; put a value in quotes`, source.at(index));
    if (name === undefined) return { tag, attributes, closesItself: whole.startsWith("/"), end: offset };
    if (quoted && (quoted.length === 1 || quoted.at(-1) !== quoted[0])) return undefined;
    pieces.add();
    const value = decodeEntities(quoted?.slice(1, -1).replaceAll("\r\n", "\n") ?? "");
    attributes.push({ name, value, at: source.at(quoted ? offset - quoted.length + 1 : index) });
  }
}
