import { missingKeyframesMessage, valuesAt } from "../sheet/keyframes.ts";
import type { Inherited, Style } from "../style/style.ts";
import type { Assignment } from "../style/style-writer.ts";
import type { Element } from "../tree/element.ts";
import type { Cascade } from "./cascade.ts";
import type { StyleContext } from "./context.ts";

export function hasMotion({ animation, transitionSeconds }: Style): boolean {
  return animation !== undefined || transitionSeconds > 0;
}

/** Applies each element's animation, and then its transition, to its cascaded style. */
export class Animator {
  /** Whether any element that was animated will look different at a later time. */
  running = false;
  readonly #context: StyleContext;
  readonly #cascade: Cascade;

  constructor(context: StyleContext, cascade: Cascade) {
    this.#context = context;
    this.#cascade = cascade;
  }

  /** Gives the style to show at the time `now`. It is the same object for as long as the motion stands still. */
  animate(element: Element, parent: Inherited, now: number): Style {
    const { styleMemo: memo, key } = element;
    const { base } = memo;
    const values = this.#animatedValues(element, base, now);
    const signature = values.map(([{ name }, value]) => `${name}:${value}`).join();
    if (memo.motion?.signature !== signature) {
      const animated = values.length === 0 ? base : this.#cascade.amend(base, element, parent, values);
      memo.motion = { signature, animated, shown: animated };
    }
    const { animated, shown } = memo.motion;
    if (base.transitionSeconds > 0) {
      const { value, running } = this.#context.library.motion.opacity(
        key,
        animated.opacity,
        base.transitionSeconds,
        now,
      );
      this.running ||= running;
      if (value !== shown.opacity) memo.motion.shown = Object.assign(animated.copy(), { opacity: value });
    }
    return memo.motion.shown;
  }

  #animatedValues({ key, scope }: Element, { animation }: Style, now: number): Assignment[] {
    if (!animation || animation.name === "" || !(animation.seconds > 0)) return [];
    const { library, report } = this.#context;
    const stops = library.keyframes(animation.name);
    if (!stops) {
      report({ message: missingKeyframesMessage(animation.name), at: animation.at });
      return [];
    }
    const { value, running } = library.motion.progress(key, animation, now);
    this.running ||= running;
    return valuesAt(stops, value, scope);
  }
}
