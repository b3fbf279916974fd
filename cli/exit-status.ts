export const ExitStatus = {
  success: 0,
  /** The thing being judged failed. */
  failed: 1,
  /** A usage or set-up error. */
  usage: 2,
} as const;
