import { messageOf } from "../../protocol/refusal.ts";
import { type PoEntry, readPo } from "./po.ts";

const ENGLISH_PATH = "assets/lang/en.po";

/** ludic does not evaluate `Plural-Forms`. It recognises a few rules by what the formula contains. */
function pluralRule(header: string): (count: number) => number {
  const formula = /plural=(.*)/.exec(header)?.[1] ?? "n";
  if (formula.includes("n%10") || formula.includes("n % 10")) return slavicForm;
  if (formula.includes(">")) return (count) => Number(count > 1);
  return formula.includes("n") ? (count) => Number(count !== 1) : () => 0;
}

function slavicForm(count: number): number {
  const [units, lastTwo] = [count % 10, count % 100];
  if (units === 1 && lastTwo !== 11) return 0;
  return units >= 2 && units <= 4 && (lastTwo < 10 || lastTwo >= 20) ? 1 : 2;
}

/** The entries of one gettext file, by name. Of several with one name, the last wins. */
export class KeyedEntries {
  readonly #singular = new Map<string, string>();
  readonly #plural = new Map<string, readonly string[]>();
  readonly #formFor: (count: number) => number;

  constructor(entries: readonly PoEntry[]) {
    for (const { id, isPlural, forms } of entries) {
      if (isPlural) this.#plural.set(id, forms);
      else if (id && forms[0]) this.#singular.set(id, forms[0]);
    }
    this.#formFor = pluralRule(entries.find(({ id }) => id === "")?.forms[0] ?? "");
  }

  /** With a count, the plural entry's form for it. A plural entry that is only partly translated may count as absent. */
  get(name: string, count: number | undefined, needsTranslation: boolean): string | undefined {
    if (count === undefined) return this.#singular.get(name);
    const forms = this.#plural.get(name) ?? [];
    const form = forms[this.#formFor(count)] ?? forms.at(-1);
    return needsTranslation && !(forms[0] && form) ? undefined : form;
  }
}

/** The game's English texts, which stand in for what a locale lacks. They come from the disk, and are read only once. */
export class EnglishFile {
  #entries: KeyedEntries | undefined;
  readonly #readBytes: (path: string) => Buffer | undefined;
  readonly #complain: (message: string) => void;

  constructor(readBytes: (path: string) => Buffer | undefined, complain: (message: string) => void) {
    this.#readBytes = readBytes;
    this.#complain = complain;
  }

  /** A file that was not there when it was first needed is never looked for again, as in ludic. */
  get entries(): KeyedEntries {
    this.#entries ??= new KeyedEntries([]);
    return this.#entries;
  }

  /** Call this before each frame, since the parser cannot be loaded while a frame is being built. */
  async readIfThere(): Promise<void> {
    try {
      const bytes = this.#entries ? undefined : this.#readBytes(ENGLISH_PATH);
      if (bytes) this.#entries = new KeyedEntries(await readPo(bytes));
    } catch (error) {
      this.#entries = new KeyedEntries([]);
      this.#complain(`${ENGLISH_PATH}: cannot read it: ${messageOf(error)}`);
    }
  }
}
