/** A line that is safe to print in a log: no longer than `most`, with invisible characters spelled out. */
export function clip(text: string, most = 400): string {
  const shown = text.length > most ? `${text.slice(0, most)}… (${text.length - most} more)` : text;
  return shown
    .toWellFormed()
    .replace(/[\p{Cc}\ufeff\ufffe\uffff]/gu, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** A heading and the lines of `text`, or nothing if there is no text. */
export function quoting(heading: string, text: string): string[] {
  return text === "" ? [] : [heading, ...text.replace(/\n$/, "").split("\n")];
}
