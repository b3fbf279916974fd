/** What a client wrote may be in the message, and must not steer the terminal. */
export function say(message: string): void {
  process.stderr.write(`understudy: ${message.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD")}\n`);
}
