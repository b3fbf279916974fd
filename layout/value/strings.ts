/** Trims, and turns each run of white space into one space. A no-break space is not white space. */
export function tidy(text: string): string {
  const spaced = text.replace(/[ \t\r\n]+/g, " ");
  return spaced.slice(spaced.startsWith(" ") ? 1 : 0, spaced.endsWith(" ") ? -1 : undefined);
}

export function spaceSeparated(text: string): string[] {
  return text.split(" ").filter((word) => word !== "");
}

/** Cuts at each `separator` that is outside round brackets. The pieces are tidied, and empty ones left out. */
export function splitOutsideBrackets(text: string, separator: string): string[] {
  const pieces: string[] = [];
  let depth = 0;
  let start = 0;
  for (let at = 0; at < text.length; at++) {
    if (text[at] === "(") depth++;
    else if (text[at] === ")") depth--;
    else if (text[at] === separator && depth <= 0) {
      pieces.push(text.slice(start, at));
      start = at + 1;
    }
  }
  return [...pieces, text.slice(start)].map(tidy).filter((piece) => piece !== "");
}

/** ludic counts positions and lengths in UTF-8 bytes. */
export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}

/** Gives ludic's wording for every syntax error. `offset` is where reading stopped. */
export function expectedMessage(what: string, text: string, offset: number): string {
  return `expected ${what} at ${byteLength(text.slice(0, offset)) + 1} in "${text}"`;
}
