import type { Place } from "../source.ts";
import { type Attributes, NO_ATTRIBUTES } from "../template/attributes.ts";
import type { Element } from "./element.ts";
import type { GeneratedPart } from "./extension.ts";
import type { Instance } from "./instance.ts";

/**
 * What was built at one position in a template. Records are kept between builds, so a build that changes little makes
 * no keys and no elements. Dropping them changes nothing but the time that a build takes.
 */
export class BuildRecord {
  element: Element | undefined = undefined;
  /** The attributes as the template gives them, before an engine adds its own. */
  written: Attributes = NO_ATTRIBUTES;
  /** Whether text was being translated around the element. It is undefined until the element has been finished. */
  translates: boolean | undefined = undefined;
  /** The side effects of the element's last build, which a build that reuses the element repeats. */
  elementCount = 0;
  lastVisited: Place | undefined = undefined;
  /** The part that the element was generated from, if an engine generated it. */
  part: GeneratedPart | undefined = undefined;
  instance: Instance | undefined = undefined;
  /** The records inside this one, by position in the template or by index in a loop. */
  positions: (BuildRecord | undefined)[] | undefined = undefined;
  /** The key of the loop's item that this record is for. A repeated key has `~` and a count after it. */
  itemKey: string | undefined = undefined;
  /** The records of generated parts, by their keys. */
  named: Map<string, BuildRecord> | undefined = undefined;
  /** The record of the words that stand alone in a box. */
  words: BuildRecord | undefined = undefined;

  constructor(readonly key: string) {}

  /** Finds or makes the record at a position. `count` is the number of positions, which sizes the array. */
  at(position: number, count: number, separator: "/" | "#" = "/", keyEnd = ""): BuildRecord {
    this.positions ??= new Array(count);
    let record = this.positions[position];
    if (!record) {
      record = new BuildRecord(this.key + (separator + position + keyEnd));
      this.positions[position] = record;
    }
    return record;
  }

  /** Finds or makes the record of a further `<template>` that fills the same slot. */
  beside(count: number, key: string): BuildRecord {
    this.named ??= new Map();
    const record = this.named.get(`${count}`) ?? new BuildRecord(key);
    this.named.set(`${count}`, record);
    return record;
  }

  clear(): void {
    this.positions = undefined;
    this.named = undefined;
    this.words = undefined;
  }
}

/** The records of one build of a loop with a `key`. They follow their items when those move. */
export class KeyedRecords {
  readonly #before: readonly (BuildRecord | undefined)[];
  readonly #now: BuildRecord[] = [];
  /** These maps are made at the first item that has moved. Until then, each record is found by its position. */
  #moved:
    | { before: Map<string | undefined, BuildRecord | undefined>; taken: Map<string | undefined, number> }
    | undefined;
  readonly #loopKey: string;
  readonly #keyEnd: string;
  readonly #unique: boolean;
  readonly #complain: (message: string) => void;

  constructor(loop: BuildRecord, keyEnd: string, unique: boolean, complain: (message: string) => void) {
    this.#loopKey = loop.key;
    this.#keyEnd = keyEnd;
    this.#unique = unique;
    this.#complain = complain;
    this.#before = loop.positions ?? [];
    loop.positions = this.#now;
  }

  next(key: string): BuildRecord {
    const inPlace = this.#moved ? undefined : this.#before[this.#now.length];
    const record = inPlace?.itemKey === key && !key.includes("~") ? inPlace : this.#find(key);
    this.#now.push(record);
    return record;
  }

  #find(key: string): BuildRecord {
    this.#moved ??= {
      before: new Map(this.#before.map((record) => [record?.itemKey, record])),
      taken: new Map(this.#now.map(({ itemKey }) => [itemKey, 1])),
    };
    const { before, taken } = this.#moved;
    let name = key;
    for (let count = taken.get(key) ?? 1; taken.has(name); name = `${key}~${count}`) taken.set(key, ++count);
    taken.set(name, 1);
    if (this.#unique && name !== key) this.#complain(`<each> key "${key}" is repeated`);
    const fullKey = `${this.#loopKey}#${this.#unique ? name : key}${this.#keyEnd}`;
    const kept = before.get(name);
    const record = kept?.key === fullKey ? kept : new BuildRecord(fullKey);
    record.itemKey = name;
    return record;
  }
}
