import { hugsStart, type Line, type LinePlacer, type LineSlot } from "./line.ts";

const MAX_REMEMBERED_SLOTS = 30_000;

interface Remembered {
  readonly line: Line;
  readonly placed: ArrayLike<number>;
}

/** Remembers lines by their inputs: most were in an earlier frame or an earlier engine, or are like their neighbours. */
export class LineMemo implements LinePlacer {
  readonly #remembered = new Map<number, Remembered>();
  #slotCount = 0;

  constructor(readonly unremembered: LinePlacer) {}

  place(line: Line): ArrayLike<number> {
    const hash = hashOf(line);
    const known = this.#remembered.get(hash);
    if (known && isSameLine(known.line, line)) return known.placed;
    if (this.#slotCount > MAX_REMEMBERED_SLOTS) {
      this.#remembered.clear();
      this.#slotCount = 0;
    }
    const placed = this.unremembered.place(line);
    this.#remembered.set(hash, { line, placed });
    this.#slotCount += line.slots.length + 1;
    return placed;
  }
}

const mix = (hash: number, length: number): number => Math.imul(hash ^ (hash >>> 15) ^ (length * 1024), 0x9e3779b1);

function hashOf({ along, across, gap, justify, slots }: Line): number {
  let hash = mix(mix(justify.length, along), gap);
  for (let index = 0; index < slots.length; index++) {
    const slot = slots[index] as LineSlot;
    hash = mix(hash, slot.along + slot.grow);
    if (!hugsStart(slot)) hash = mix(hash, across - slot.across + slot.align.length);
  }
  // Dropping a bit keeps the hash among the small integers that V8 stores without allocating.
  return hash >> 1;
}

function isSameLine(a: Line, b: Line): boolean {
  if (a.along !== b.along || a.gap !== b.gap || a.justify !== b.justify || a.slots.length !== b.slots.length)
    return false;
  for (let index = 0; index < a.slots.length; index++) {
    const slot = a.slots[index] as LineSlot;
    const other = b.slots[index] as LineSlot;
    if (slot.along !== other.along || slot.grow !== other.grow || slot.align !== other.align) return false;
    if (!hugsStart(slot) && (slot.across !== other.across || a.across !== b.across)) return false;
  }
  return true;
}
