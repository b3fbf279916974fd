import type { PreviewEvent } from "../../../protocol/preview/read-events.ts";
import { splitWords, textOfWord } from "../../../protocol/preview/words.ts";
import { Sheets } from "./sheets.ts";

/** A request, and what the host made of it. */
export interface Exchange {
  readonly name: string;
  /** The arguments, as written. */
  readonly words: readonly string[];
  /** The first argument as text: a class's name, a tag or a path. */
  readonly subject: string;
  readonly notUtf8: boolean;
  readonly lines: readonly string[];
  readonly events: readonly PreviewEvent[];
  /** The translation keys that were not found. Only our own host tells them. */
  readonly missingKeys: readonly string[];
}

/** `load` has the most, its name and five arguments, and lint looks for one too many. */
const MOST_WORDS = 7;

export function readRequest(line: string): Pick<Exchange, "name" | "words" | "subject"> {
  const [name = "", ...words] = splitWords(line.replace(/\r$/, ""), MOST_WORDS);
  // Rules keep subjects for long, and in V8 a part of a string keeps the whole in memory unless it is copied.
  return { name, words, subject: structuredClone(textOfWord(words[0])) };
}

/** Comments, values and holes are matched too, so that a `<` inside one is passed over. */
const TAG_OR_OTHER = /<!--[\s\S]*?(?:-->|$)|=\s*"[^"]*"|\{[^{}]*\}|<([A-Za-z_][\w:-]*)/g;

/** What a studio has told one host so far, as far as lint needs it. */
export class HostState {
  readonly tagsByClass = new Map<string, ReadonlySet<string>>();
  readonly natives = new Set<string>();
  readonly sheets: Sheets;
  shown = "";

  /** `folder` is the host's working directory, and `addedRequests` names the requests that plug-ins add or wrap. */
  constructor(
    folder: string,
    readonly addedRequests: readonly string[],
  ) {
    this.sheets = new Sheets(folder);
  }

  add({ name, words, subject }: Exchange): void {
    if (name === "native") this.natives.add(subject);
    if (name === "show") this.shown = subject;
    if (name === "file") this.sheets.override(subject, textOfWord(words[1]));
    if (name !== "load") return;
    const [xml = "", lss = "", xmlPath, lssPath] = words.slice(1).map((word) => textOfWord(word));
    this.tagsByClass.set(subject, new Set(Array.from(xml.matchAll(TAG_OR_OTHER), ([, tag]) => tag ?? "")));
    this.sheets.load(lss, xmlPath ?? `${subject}.xml`, lssPath ?? `${subject}.lss`);
  }

  usersOf(tag: string): string[] {
    return [...this.tagsByClass].flatMap(([name, tags]) => (tags.has(tag) ? name : []));
  }

  /** The classes that the shown one names, directly or not, and that are not loaded; each with a class that names it. */
  missingClasses(): [missing: string, user: string][] {
    const userOf = new Map([[this.shown, "the studio"]]);
    for (const name of userOf.keys()) {
      for (const tag of this.tagsByClass.get(name) ?? []) {
        const isClass = !this.natives.has(tag) && (/^[A-Z]\w*$/.test(tag) || this.tagsByClass.has(tag));
        if (isClass && !userOf.has(tag)) userOf.set(tag, name);
      }
    }
    return [...userOf].filter(([name]) => !this.tagsByClass.has(name));
  }
}
