import {
  BoundedMap,
  fullMessage,
  LimitExceeded,
  locate,
  MAX_ELEMENTS,
  type Place,
  type TemplateProblem,
  type Value,
  writeJson,
} from "../layout/index.ts";
import type { Dialect } from "../protocol/preview/dialect.ts";
import { quote } from "../protocol/preview/write-words.ts";

const MAX_EVENT_CHARACTERS = 64_000_000;

/** The event lines of the request being answered, and the memory of what is said only once. */
export class Events {
  #lines = "";
  readonly #saidErrors = new BoundedMap<string, true>(MAX_ELEMENTS);
  readonly #saidMisses = new BoundedMap<string, true>(MAX_ELEMENTS);
  readonly #saidProperties = new BoundedMap<string, true>(MAX_ELEMENTS);
  readonly #dialect: Dialect;

  constructor(dialect: Dialect) {
    this.#dialect = dialect;
  }

  /** The lines so far, each ending with LF. They are then forgotten. */
  take(): string {
    const lines = this.#lines;
    this.#lines = "";
    return lines;
  }

  call(className: string, name: string, args: readonly Value[]): void {
    this.#addJson(`call ${quote(className)} ${quote(name)}`, args);
  }

  set(className: string, name: string, value: Value): void {
    this.#addJson(`set ${quote(className)} ${quote(name)}`, value);
  }

  emit(name: string): void {
    this.#add(`emit ${quote(name)}\n`);
  }

  sound(name: string): void {
    this.#add(`sound ${quote(name)}\n`);
  }

  /** A miss is said once for the life of the process. */
  miss(className: string, name: string): void {
    this.#addOnce(`miss ${quote(className)} ${quote(name)}\n`, this.#saidMisses);
  }

  /** A problem is said once, until `forgetErrors`. `lastTag` is the last tag that any build visited. */
  problem(problem: TemplateProblem, lastTag: Place | undefined): void {
    if (this.#lines.length > MAX_EVENT_CHARACTERS) return;
    if (problem.unknownProperty !== undefined && this.#dialect.remembersBadProperties) {
      if (this.#saidProperties.has(problem.unknownProperty)) return;
      this.#saidProperties.set(problem.unknownProperty, true);
    }
    this.#addOnce(
      this.#dialect.errorsAtLastTag ? splitAsLudic(placedAsLudic(problem, lastTag)) : placedTruly(problem),
      this.#saidErrors,
    );
  }

  /** The real host's own errors bypass ludic.ui, so they get no place and are said every time. */
  unplacedError(message: string): void {
    if (this.#lines.length <= MAX_EVENT_CHARACTERS) this.#lines += splitAsLudic(message);
  }

  forgetErrors(): void {
    this.#saidErrors.clear();
  }

  #addOnce(line: string, said: Map<string, true>): void {
    if (said.has(line) || this.#lines.length > MAX_EVENT_CHARACTERS) return;
    said.set(line, true);
    this.#lines += line;
  }

  #addJson(start: string, value: Value): void {
    this.#add(`${start} ${writeJson(value, { quote, float: this.#dialect.writeReal })}\n`);
  }

  #add(line: string): void {
    if (this.#lines.length > MAX_EVENT_CHARACTERS / 2) {
      throw new LimitExceeded(
        `a frame's actions wrote over the limit of ${MAX_EVENT_CHARACTERS / 2} characters of events`,
      );
    }
    this.#lines += line;
  }
}

/** The column is always 0 in version 1 of the protocol. */
function errLine(file: string, line: number | string, message: string): string {
  return `err ${quote(file)} ${line} 0 ${quote(message)}\n`;
}

function placedTruly(problem: TemplateProblem): string {
  const { file, line } = problem.at ? locate(problem.at) : { file: "", line: 0 };
  return errLine(file, line, fullMessage(problem));
}

function prefixOf(place: Place): string {
  const { file, line } = locate(place);
  return `${file}:${line}: `;
}

/** The one string that ludic.ui makes of an error. It takes `.xml:` anywhere in it as a sign that it has a place. */
function placedAsLudic({ message, reading }: TemplateProblem, lastTag: Place | undefined): string {
  let text = message;
  if (reading)
    text =
      ("tag" in reading ? prefixOf(reading.tag) : `${"sheet" in reading ? reading.sheet : reading.import}: `) + message;
  return lastTag && !text.includes(".xml:") ? prefixOf(lastTag) + text : text;
}

/** The real host takes whatever looks like a place off the front of that string. */
function splitAsLudic(text: string): string {
  const cut = text.indexOf(": ");
  const head = text.slice(0, Math.max(cut, 0));
  const [, file, line] = /^(.+):(\d{1,9})$/s.exec(head) ?? [];
  if (file && line) return errLine(file, Number(line), text.slice(cut + 2));
  return !head.includes(" ") && /[./]/.test(head) ? errLine(head, 0, text.slice(cut + 2)) : errLine("", 0, text);
}
