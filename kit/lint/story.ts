import type { PreviewEvent } from "../../protocol/preview/read-events.ts";
import { splitWords } from "../../protocol/preview/words.ts";

/** A request that the host has carried out. */
export interface Exchange {
  readonly name: string;
  /** As written. */
  readonly words: readonly string[];
  /** The first word as text: a class's name, or a tag. */
  readonly subject: string;
  readonly notUtf8: boolean;
  readonly events: readonly PreviewEvent[];
}

/** `load` has the most: its name and five arguments. */
const MOST_WORDS = 6;

/** A word that is cut short stays as it is: the host has dealt with it, and lint only needs its tags. */
function textOf(word = ""): string {
  try {
    return word.startsWith('"') ? JSON.parse(word.replaceAll("\t", "\\t")) : word;
  } catch {
    return word;
  }
}

export function readRequest(line: string): Pick<Exchange, "name" | "words" | "subject"> {
  const [name = "", ...words] = splitWords(line.replace(/\r$/, ""), MOST_WORDS);
  return { name, words, subject: textOf(words[0]) };
}

/** Comments, values and holes are matched too, so that a `<` inside one is passed over. */
const TAG_OR_OTHER = /<!--[\s\S]*?(?:-->|$)|=\s*"[^"]*"|\{[^{}]*\}|<([A-Za-z_][\w:-]*)/g;

/** What a studio has told the host so far, as far as lint needs it. */
export class Story {
  readonly tagsByClass = new Map<string, ReadonlySet<string>>();
  readonly natives = new Set<string>();
  #shown = "";

  add({ name, words, subject }: Exchange): void {
    if (name === "native") this.natives.add(subject);
    if (name === "show") this.#shown = subject;
    if (name !== "load") return;
    const tags = Array.from(textOf(words[1]).matchAll(TAG_OR_OTHER), ([, tag]) => tag ?? "");
    this.tagsByClass.set(subject, new Set(tags));
  }

  usersOf(tag: string): string[] {
    return [...this.tagsByClass].flatMap(([name, tags]) => (tags.has(tag) ? name : []));
  }

  /** The classes that the shown one names, directly or not, and that are not loaded; each with a class that names it. */
  missingClasses(): [missing: string, user: string][] {
    const userOf = new Map([[this.#shown, "the studio"]]);
    for (const name of userOf.keys()) {
      for (const tag of this.tagsByClass.get(name) ?? []) {
        const isClass = !this.natives.has(tag) && (/^[A-Z]\w*$/.test(tag) || this.tagsByClass.has(tag));
        if (isClass && !userOf.has(tag)) userOf.set(tag, name);
      }
    }
    return [...userOf].filter(([name]) => !this.tagsByClass.has(name));
  }
}
