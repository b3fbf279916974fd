/** A map that forgets its older half when it outgrows a ceiling. */
export class BoundedMap<Key, Item> extends Map<Key, Item> {
  constructor(private readonly ceiling: number) {
    super();
  }

  override set(key: Key, item: Item): this {
    if (this.size >= this.ceiling && !this.has(key)) {
      for (const oldest of this.keys()) {
        if (this.size <= this.ceiling / 2) break;
        this.delete(oldest);
      }
    }
    return super.set(key, item);
  }
}
