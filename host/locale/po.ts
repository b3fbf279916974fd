/** A field of an entry, or the continuation of one, up to its closing quote. */
const FIELD = /^\s*(msgid_plural|msgid|msgstr(?:\[\d*\])?|msgctxt)?\s*"((?:[^"\\]|\\.)*)/;

/** ludic reads any other escape as its letter, so `\r` is `r`. */
const KNOWN_ESCAPES = 'nt"\\';

/** A gettext file's entries in file order. Plural and empty ones are left out; fuzzy marks and contexts mean nothing. */
export async function readPo(text: string): Promise<[id: string, translation: string][]> {
  const { po } = await import("gettext-parser");
  const { translations } = po.parse(regularised(text));
  return Object.values(translations)
    .flatMap((context) => Object.values(context))
    .flatMap(({ msgid, msgid_plural, msgstr: [translation] = [] }) =>
      msgid.length > 1 && translation && msgid_plural === undefined
        ? [[msgid.slice(1), translation] as [string, string]]
        : [],
    );
}

/**
 * ludic skips every line it does not know, where gettext-parser throws. The parser also keeps entries in plain objects,
 * so each gets a numbered context, which keeps their order, and a `_` before its id, which makes `__proto__` safe.
 */
function regularised(text: string): string {
  const lines: string[] = [];
  let entries = 0;
  let field = "msgctxt";
  for (const line of text.split(/\r\n?|\n/)) {
    const [, name, written] = FIELD.exec(line) ?? [];
    if (written === undefined) continue;
    const content = written.replace(/\\(.)/g, (pair, letter: string) =>
      KNOWN_ESCAPES.includes(letter) ? pair : letter,
    );
    field = name ?? field;
    if (name === "msgid") lines.push(`msgctxt "${++entries}"`, `msgid "_${content}"`);
    else if (entries > 0 && field !== "msgctxt") lines.push(`${name ?? ""} "${content}"`);
  }
  return lines.join("\n");
}
