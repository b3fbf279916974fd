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
  /** By a loop's key or a part's. */
  named: Map<string, BuildRecord> | undefined = undefined;
  /** For a box's own words. */
  words: BuildRecord | undefined = undefined;

  constructor(readonly key: string) {}

  at(position: number, separator: "/" | "#" = "/"): BuildRecord {
    this.positions ??= [];
    let record = this.positions[position];
    if (!record) {
      record = new BuildRecord(this.key + separator + position);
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
  readonly #before: Map<string, BuildRecord> | undefined;
  readonly #now = new Map<string, BuildRecord>();
  readonly #repeats = new Map<string, number>();
  readonly #loopKey: string;
  readonly #unique: boolean;
  readonly #complain: (message: string) => void;

  constructor(loop: BuildRecord, unique: boolean, complain: (message: string) => void) {
    this.#loopKey = loop.key;
    this.#unique = unique;
    this.#complain = complain;
    this.#before = loop.named;
    loop.named = this.#now;
  }

  next(key: string): BuildRecord {
    let name = key;
    while (this.#now.has(name)) {
      const count = (this.#repeats.get(key) ?? 1) + 1;
      this.#repeats.set(key, count);
      name = `${key}~${count}`;
    }
    if (this.#unique && name !== key) this.#complain(`<each> key "${key}" is repeated`);
    const fullKey = `${this.#loopKey}#${this.#unique ? name : key}`;
    const kept = this.#before?.get(name);
    const record = kept?.key === fullKey ? kept : new BuildRecord(fullKey);
    this.#now.set(name, record);
    return record;
  }
}
