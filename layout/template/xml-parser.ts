import { XMLParser } from "fast-xml-parser";
import { LimitExceeded, MAX_ELEMENTS } from "../limits.ts";
import type { Complain } from "../problem.ts";
import type { Source } from "../source.ts";

/** One item of fast-xml-parser's ordered output. */
export interface ParsedNode {
  readonly element?: readonly ParsedNode[];
  readonly "#text"?: string;
  readonly cdata?: readonly ParsedNode[];
}

export interface Extent {
  readonly startIndex: number;
  /** Absent, or past the text's end, when the element was never closed. */
  readonly endIndex?: number;
}

const EXTENT = XMLParser.getMetaDataSymbol() as symbol;

export function extentOf(node: ParsedNode): Extent {
  return Reflect.get(node, EXTENT) as Extent;
}

/** What the parser says it could not finish, and the marks that open and close such a thing. */
const UNFINISHED = [
  ["Comment", "a comment", "<!--", "-->"],
  ["CDATA", "a CDATA section", "<![", "]]>"],
  ["Pi Tag", "a processing instruction", "<?", "?>"],
] as const;

/** Parses as much as can be parsed, and says where that stopped. */
export function parseXml(source: Source, complain: Complain): readonly ParsedNode[] {
  try {
    return parse(source.text);
  } catch (error) {
    if (error instanceof LimitExceeded) throw error;
    const { offset, reason } = explain(source.text, error as Error);
    complain(`cannot read the XML from here: ${reason}`, source.at(offset));
    return offset < source.text.length ? parseQuietly(source.text.slice(0, offset)) : [];
  }
}

function parseQuietly(text: string): readonly ParsedNode[] {
  try {
    return parse(text);
  } catch {
    // An earlier part is unreadable too; one complaint is enough.
    return [];
  }
}

/**
 * The parser gives the structure only. InstanceScope and attributes are read from the source at its offsets, since it drops
 * repeated attributes, gives them no position and refuses a tag called `constructor`.
 */
function parse(text: string): readonly ParsedNode[] {
  let count = 0;
  const parser = new XMLParser({
    preserveOrder: true,
    captureMetaData: true,
    ignoreAttributes: true,
    ignorePiTags: true,
    trimValues: false,
    parseTagValue: false,
    processEntities: false,
    jPath: false,
    commentPropName: "comment",
    cdataPropName: "cdata",
    maxNestedTags: Number.POSITIVE_INFINITY,
    transformTagName: (name) => (name.endsWith("/") ? "element/" : "element"),
    updateTag: () => {
      if (++count > MAX_ELEMENTS) throw new LimitExceeded(`a template has over the limit of ${MAX_ELEMENTS} elements`);
      return true;
    },
  });
  // Without a last close tag, the words in an unclosed element would be lost.
  return parser.parse(`${text}</element>`) as ParsedNode[];
}

/** The parser's errors have no line, and only one has a position, counted after CRLF has become LF. */
function explain(text: string, { message }: Error): { offset: number; reason: string } {
  const position = /at position (\d+)/.exec(message)?.[1];
  if (position !== undefined) {
    let offset = 0;
    for (let left = Number(position); left > 0; left--) offset += text.startsWith("\r\n", offset) ? 2 : 1;
    return { offset, reason: "a quote in this tag is never closed (write a < in text as &lt;)" };
  }
  for (const [name, what, open, close] of UNFINISHED) {
    if (!message.startsWith(name)) continue;
    const offset = text.indexOf(open, text.lastIndexOf(close) + 1);
    return { offset: offset < 0 ? text.lastIndexOf(open) : offset, reason: `${what} is never closed` };
  }
  return { offset: Math.max(text.lastIndexOf("<!D"), 0), reason: message };
}
