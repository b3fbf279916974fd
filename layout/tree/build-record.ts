import type { Place } from "../source.ts";
import { type Attributes, NO_ATTRIBUTES } from "../template/attributes.ts";
import type { Element } from "./element.ts";
import type { GeneratedPart } from "./extension.ts";
import type { Instance } from "./instance.ts";

interface Built {
  /** Whether its surroundings were being translated. */
  readonly translates: boolean;
  readonly elementCount: number;
  readonly lastVisited: Place | undefined;
}

/**
 * One position in a built template, kept between builds with what was made there. So a build that changes little
 * makes no keys and no elements. Sites hold no state: dropping them changes nothing but the time taken.
 */
export class BuildRecord {
  element: Element | undefined = undefined;
  /** Its attributes as the template gives them, before an engine lays any over them. */
  written: Attributes = NO_ATTRIBUTES;
  /** What its last build did besides making the element, for a build that passes over it. */
  built: Built | undefined = undefined;
  /** What its element was generated from, if it was. */
  part: GeneratedPart | undefined = undefined;
  instance: Instance | undefined = undefined;
  /** By position in the template, or by index in a loop. */
  positions: (BuildRecord | undefined)[] | undefined = undefined;
  /** The key of the loop's item that this record is for. A repeated key has `~` and a count after it. */
  itemKey: string | undefined = undefined;
  /** The records of generated parts, by their keys. */
  named: Map<string, BuildRecord> | undefined = undefined;
  /** For a box's own words. */
  words: BuildRecord | undefined = undefined;

  constructor(readonly key: string) {}

  /** `count` is how many positions there are, so that no more room is taken than they need. */
  at(position: number, count: number, separator: "/" | "#" = "/"): BuildRecord {
    this.positions ??= new Array(count);
    let record = this.positions[position];
    if (!record) {
      record = new BuildRecord(this.key + (separator + position));
      this.positions[position] = record;
    }
    return record;
  }

  /** The record of a further `<template>` that fills the same slot. */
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
  /** These are made at the first item that has moved. Until then, each record is found by its position. */
  #moved:
    | { before: Map<string | undefined, BuildRecord | undefined>; taken: Map<string | undefined, number> }
    | undefined;
  readonly #loopKey: string;
  readonly #unique: boolean;
  readonly #complain: (message: string) => void;

  constructor(loop: BuildRecord, unique: boolean, complain: (message: string) => void) {
    this.#loopKey = loop.key;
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
    const fullKey = `${this.#loopKey}#${this.#unique ? name : key}`;
    const kept = before.get(name);
    const record = kept?.key === fullKey ? kept : new BuildRecord(fullKey);
    record.itemKey = name;
    return record;
  }
}
