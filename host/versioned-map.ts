/** A map that counts its writes, so that whatever was made from it can tell that it is out of date. */
export class VersionedMap<Item> extends Map<string, Item> {
  version = 0;

  override set(key: string, item: Item): this {
    this.version++;
    return super.set(key, item);
  }
}
