const SPACE = 0x20;
const TAB = 0x09;
const QUOTE = 0x22;
const BACKSLASH = 0x5c;

/** Passes over most of a model in few steps. Its repeats are bounded, or a huge one would overflow the matcher's stack. */
const BETWEEN_BRACKETS = /(?:"[^"\\]*"|[^"[\]{}]+){1,200}/y;

const isBlank = (code: number): boolean => code === SPACE || code === TAB;
const opens = (code: number): boolean => code === 0x7b || code === 0x5b;
const closes = (code: number): boolean => code === 0x7d || code === 0x5d;

/**
 * Cuts a request or reply line into its words, as written. A JSON string, list or object is one word whatever it
 * holds; one that never closes takes the rest of the line. Words past `most` are not looked at.
 */
export function splitWords(line: string, most = Number.POSITIVE_INFINITY): string[] {
  const words: string[] = [];
  let at = 0;
  while (words.length < most) {
    while (at < line.length && isBlank(line.charCodeAt(at))) at++;
    if (at >= line.length) break;
    const end = endOfWord(line, at);
    words.push(line.slice(at, end));
    at = end;
  }
  return words;
}

/** The text of a quoted word. Any other, and one that is miswritten or cut short, is its own text. */
export function textOfWord(word = ""): string {
  try {
    return word.startsWith('"') ? JSON.parse(word.replaceAll("\t", "\\t")) : word;
  } catch {
    return word;
  }
}

function endOfWord(line: string, start: number): number {
  const first = line.charCodeAt(start);
  if (first === QUOTE) return endOfString(line, start);
  if (opens(first)) return endOfBrackets(line, start);
  let at = start;
  while (at < line.length && !isBlank(line.charCodeAt(at))) at++;
  return at;
}

function endOfString(line: string, start: number): number {
  for (let at = start + 1; at < line.length; at++) {
    const code = line.charCodeAt(at);
    if (code === QUOTE) return at + 1;
    if (code === BACKSLASH) at++;
  }
  return line.length;
}

function endOfBrackets(line: string, start: number): number {
  let depth = 0;
  for (let at = start; at < line.length; at++) {
    BETWEEN_BRACKETS.lastIndex = at;
    if (BETWEEN_BRACKETS.test(line)) at = BETWEEN_BRACKETS.lastIndex;
    const code = line.charCodeAt(at);
    if (code === QUOTE) at = endOfString(line, at) - 1;
    else if (opens(code)) depth++;
    else if (closes(code) && --depth === 0) return at + 1;
  }
  return line.length;
}
