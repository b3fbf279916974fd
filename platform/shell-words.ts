/** A word as this platform's shell must be given it. */
export function shellWord(word: string): string {
  if (process.platform === "win32") return /^[\w./\\:@+-]+$/.test(word) ? word : `"${word.replaceAll('"', '""')}"`;
  return /^[\w./:=,@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export function shellLine(words: readonly string[]): string {
  return words.map(shellWord).join(" ");
}
