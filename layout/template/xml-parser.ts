import { XMLParser } from "fast-xml-parser";

/** One item of fast-xml-parser's ordered output. */
export interface ParsedNode {
  readonly element?: readonly ParsedNode[];
  readonly "#text"?: string;
  readonly cdata?: readonly ParsedNode[];
}

interface Offsets {
  readonly startIndex: number;
  /** The end is absent, or past the end of the text, when the element was never closed. */
  readonly endIndex?: number;
}

const OFFSETS = XMLParser.getMetaDataSymbol() as symbol;

export function offsetsOf(node: ParsedNode): Offsets {
  return Reflect.get(node, OFFSETS) as Offsets;
}

/** Gives the nesting, the text and the CDATA sections. Every tag gets one name, since ludic compares none. */
export function parseXml(text: string): readonly ParsedNode[] {
  const parser = new XMLParser({
    preserveOrder: true,
    captureMetaData: true,
    ignoreAttributes: true,
    trimValues: false,
    parseTagValue: false,
    processEntities: false,
    jPath: false,
    cdataPropName: "cdata",
    maxNestedTags: Number.POSITIVE_INFINITY,
    transformTagName: (name) => (name.endsWith("/") ? "element/" : "element"),
  });
  // Without a last close tag, the words in an unclosed element would be lost.
  return parser.parse(`${text}</element>`) as ParsedNode[];
}
