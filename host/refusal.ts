/** Why a request cannot be done. Its message is the text of the `fail` line, and nothing has changed. */
export class Refusal extends Error {
  override readonly name = "Refusal";
}
