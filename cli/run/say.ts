/** What a client wrote may be in a message, and must not steer the terminal. */
export function printable(message: string): string {
  return message.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}

export function say(message: string): void {
  process.stderr.write(`understudy: ${printable(message)}\n`);
}
