/** Keys come from users' text and can be long, so their number alone would not bound a map. */
const MAX_KEY_CHARACTERS = 16_000_000;

const lengthOf = (key: unknown): number => (typeof key === "string" ? key.length : 0);

/** A map that forgets its older half when it has too many entries, or its keys have too many characters. */
export class BoundedMap<Key, Item> extends Map<Key, Item> {
  readonly #ceiling: number;
  #characters = 0;

  constructor(ceiling: number) {
    super();
    this.#ceiling = ceiling;
  }

  override set(key: Key, item: Item): this {
    const size = this.size;
    if (super.set(key, item).size > size) this.#characters += lengthOf(key);
    if (this.#exceeds(1))
      for (const oldest of this.keys()) if (oldest !== key && this.#exceeds(0.5)) this.delete(oldest);
    return this;
  }

  override delete(key: Key): boolean {
    const deleted = super.delete(key);
    if (deleted) this.#characters -= lengthOf(key);
    return deleted;
  }

  override clear(): void {
    super.clear();
    this.#characters = 0;
  }

  #exceeds(share: number): boolean {
    return this.size > this.#ceiling * share || this.#characters > MAX_KEY_CHARACTERS * share;
  }
}
