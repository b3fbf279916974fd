import { BoundedMap } from "../bounded-map.ts";
import { MAX_ELEMENTS } from "../limits.ts";
import { clamp, f32 } from "../value/numbers.ts";
import type { Animation } from "./style.ts";

interface Transition {
  from: number;
  to: number;
  start: number;
}

/** A value at one moment, and whether a later moment could give another. */
export interface MotionSample {
  readonly value: number;
  readonly running: boolean;
}

/** Remembers by element key when each animation and transition began. Taking an element away does not restart them. */
export class Motion {
  readonly #animationStarts = new BoundedMap<string, number>(MAX_ELEMENTS);
  readonly #transitions = new BoundedMap<string, Transition>(MAX_ELEMENTS);

  /** Gives how far through its keyframes an animation is, from 0 to 1. */
  progress(key: string, { name, seconds, infinite, alternate }: Animation, now: number): MotionSample {
    const id = `${name} ${key}`;
    const start = this.#animationStarts.get(id) ?? now;
    this.#animationStarts.set(id, start);
    const laps = f32(f32(now - start) / seconds);
    if (!infinite) return { value: clamp(laps, 0, 1), running: laps < 1 };
    const lap = Math.trunc(laps);
    const value = f32(laps - lap);
    return { value: alternate && lap % 2 === 1 ? f32(1 - value) : value, running: true };
  }

  /** Gives the opacity to draw with. The frame that first sees a change still has the old one. */
  opacity(key: string, target: number, seconds: number, now: number): MotionSample {
    const transition = this.#transitions.get(key) ?? { from: target, to: target, start: now };
    this.#transitions.set(key, transition);
    if (transition.to !== target)
      Object.assign(transition, { from: eased(transition, seconds, now), to: target, start: now });
    const value = eased(transition, seconds, now);
    return { value, running: value !== target };
  }
}

function eased({ from, to, start }: Transition, seconds: number, now: number): number {
  const progress = clamp(f32(f32(now - start) / seconds), 0, 1);
  return progress === 1 ? to : f32(from + f32(f32(to - from) * progress));
}
