/** Something the user must put right before we can go on. Its message says where, what was found and what would do. */
export class SetupError extends Error {
  override readonly name = "SetupError";
}
