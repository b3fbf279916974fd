/** Whether two names are the same to the Apus Engine, or to a disk that ignores letter case. */
export function sameName(a: string | undefined, b: string | undefined): boolean {
  return a?.toLowerCase() === b?.toLowerCase();
}

/** `1 case`, `2 cases`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** The regular expression that matches exactly this text. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** Cuts a file's text at LF, CRLF or CR. */
export function splitLines(text: string): string[] {
  return text.split(/\r\n?|\n/);
}
