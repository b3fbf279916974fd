/** What a client or a script is told when it asks for something that cannot be done. Any other error is our bug. */
export class Refusal extends Error {
  override readonly name = "Refusal";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
