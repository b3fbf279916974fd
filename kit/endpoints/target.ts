/** What both kinds of target, another engine's folder and another host's process, are opened with. */
export interface TargetOptions {
  /** How long the target gets to start, and to answer beyond the time that a batch's input takes to play. */
  readonly timeoutMs: number;
  /** Called when the target has died or stopped answering. The message says which, and the endpoint ends. */
  onFailure(message: string): void;
  onProblem(message: string): void;
}

export const DEFAULT_TARGET_TIMEOUT_MS = 20_000;

/** Each of these is for one process. An Understudy that we start would take our file, port or folder, or set our faults again. */
const OWN_SETTINGS = /^UNDERSTUDY_(JOURNAL|TRACE|INSPECT|KEEP|FAULT|ALLOW|PLUGIN|PROTOCOL|MATRIX|TARGET\w*)$/;

/** Our environment, as a command that we start should have it. */
export function inheritedEnvironment(): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !OWN_SETTINGS.test(name)));
}

/** A target must not judge its client either: we do that, and our own requests would count against it. Nor may it join an `exec`. */
export function targetEnvironment(): NodeJS.ProcessEnv {
  const { UNDERSTUDY_LINT: _lint, UNDERSTUDY_HOSTS: _run, ...environment } = inheritedEnvironment();
  return environment;
}
