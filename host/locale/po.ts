import type { GetTextTranslation } from "gettext-parser";
import { MAX_ELEMENTS } from "../../layout/index.ts";

export interface PoEntry {
  readonly id: string;
  readonly isPlural: boolean;
  /** The translation, or for a plural entry each of its forms. */
  readonly forms: readonly string[];
}

/** Reading this much takes about a second. */
const MAX_CHARACTERS = 8_000_000;
/** ludic never picks a later plural form than the third. */
const MOST_FORMS = 3;

/** gettext-parser takes about 40 bytes for each character. In batches this small, all of that is cheap to collect. */
const ENTRIES_AT_ONCE = 500;
const OTHER_CHARSET = /charset\s*=(?!\s*utf-?8)/i;

const FIELD = /^[ \t\uFEFF]*(?:\xEF\xBB\xBF)?(msgid_plural|msgid|msgstr|msgctxt)?(?:\[\d*\])?[ \t]*"([^\r\n]*)/gm;
const UP_TO_QUOTE = /^[^"\\]*(?:\\.[^"\\]*)*/s;
/** In Shift JIS, GBK and Big5 the second byte of a character can be a backslash, which then escapes nothing. */
const MAYBE_SECOND_BYTE = /[\x81-\xFE]\\/;

/** A gettext file's entries in file order. Bytes are read in the charset that their header declares, or else as UTF-8. */
export async function readPo(file: string | Buffer): Promise<PoEntry[]> {
  const isText = typeof file === "string";
  if (!isText && file.subarray(0, 4).includes(0)) throw new Error("it is UTF-16 or not text; save it as UTF-8");
  // Latin-1 gives one character for each byte, so the bytes reach the parser as they were.
  const text = isText ? file : file.toString("latin1");
  const batches = knownFields(text, isText || !OTHER_CHARSET.test(text));
  const { po } = await import("gettext-parser");
  let charset = "utf-8";
  const entries = batches.flatMap((fields) => {
    const parsed = po.parse(isText ? fields : Buffer.from(fields, "latin1"), { defaultCharset: "utf-8" });
    charset = parsed.charset;
    return Object.values(parsed.translations).flatMap((context) => Object.values(context).map(entryOf));
  });
  const garbled = entries.find(({ id, forms }) => id !== "" && `${id}${forms}`.includes("\uFFFD"));
  if (garbled && !file.includes("\uFFFD"))
    throw new Error(
      `the entry "${garbled.id}" is not ${charset} text; name its charset in the header, or save it as UTF-8`,
    );
  return entries;
}

/** ludic does not know the escape `\r`, and reads it as its letter. */
function entryOf({ msgid, msgid_plural, msgstr = [] }: GetTextTranslation): PoEntry {
  const forms = msgstr.map((form) => form.replaceAll("\r", "r"));
  return { id: msgid.replaceAll("\r", "r"), isPlural: msgid_plural !== undefined, forms };
}

/**
 * ludic skips every line that it does not know, where gettext-parser throws, so only the fields are passed on. The parser
 * groups entries by context, so each entry gets its number as its context, which keeps them in order. Only UTF-8 is
 * cut into batches, since the parser learns of another charset from the first entry alone.
 */
function knownFields(text: string, isUtf8: boolean): string[] {
  const batches: string[] = [];
  const lines: string[] = [];
  const count = { entries: 0, forms: 0, characters: 0 };
  let field = "msgctxt";
  for (const [line, name, rest = ""] of text.matchAll(FIELD)) {
    count.characters += line.length;
    if (count.characters > MAX_CHARACTERS)
      throw new Error(`its entries are over the limit of ${MAX_CHARACTERS} characters`);
    field = name ?? field;
    if (name === "msgid") {
      if (++count.entries > MAX_ELEMENTS) throw new Error(`it is over the limit of ${MAX_ELEMENTS} entries`);
      if (isUtf8 && count.entries % ENTRIES_AT_ONCE === 0) batches.push(lines.splice(0).join("\n"));
      lines.push(`msgctxt "${count.entries}"`);
      count.forms = 0;
    } else if (name === "msgstr") count.forms++;
    if (count.entries === 0 || field === "msgctxt" || count.forms > MOST_FORMS) continue;
    const isWhole = !isUtf8 && MAYBE_SECOND_BYTE.test(rest) && rest.trimEnd().endsWith('"');
    lines.push(`${name ?? ""} "${isWhole ? rest : `${UP_TO_QUOTE.exec(rest)}"`}`);
  }
  return [...batches, lines.join("\n")];
}
