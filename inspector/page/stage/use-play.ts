import type { TargetedEvent, TargetedMouseEvent, TargetedPointerEvent } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Point } from "../../../layout/shapes.ts";
import { post } from "../requests.ts";
import { PhysicalInput } from "./physical-input.ts";

const OUTSIDE: Point = { x: -1, y: -1 };

interface PlayOptions {
  readonly window: string;
  readonly isPlaying: boolean;
  /** On a virtual clock any input runs frames, so a mouse that is only passing over the picture must not count. */
  readonly needsClick: boolean;
  readonly pointOf: (event: TargetedMouseEvent<HTMLElement>) => Point;
  readonly nudge: () => void;
}

/**
 * The properties that make a canvas the window's mouse, and a text area its keyboard. Only a text area is given pasted
 * and composed text, so the canvas passes the focus on to one that is out of sight.
 */
export function usePlay({ window, isPlaying, needsClick, pointOf, nudge }: PlayOptions) {
  const input = useMemo(() => {
    // Input is refused only if it is too late: the window has closed or the game has ended, which the page soon shows.
    return new PhysicalInput((events, isClosing) => post("input", { window, events }, isClosing).then(nudge, nudge));
  }, [window, nudge]);
  const textArea = useRef<HTMLTextAreaElement>(null);
  /** Tab goes to the game only after a click, so that it never traps someone who has no mouse. */
  const clicked = useRef(false);

  useEffect(() => {
    const leave = () => input.leave();
    addEventListener("pagehide", leave);
    return () => {
      removeEventListener("pagehide", leave);
      input.releaseAll();
    };
  }, [input, isPlaying]);

  const takeFocus = () => textArea.current?.focus({ preventScroll: true });
  const hearsMouse = () => clicked.current || !needsClick;
  const point = (event: TargetedPointerEvent<HTMLElement>) =>
    hearsMouse() && input.point(pointOf(event), event.buttons);
  const preventDefault = (event: Event) => event.preventDefault();

  function takeText({ currentTarget: area }: TargetedEvent<HTMLTextAreaElement>): void {
    input.insert(area.value);
    area.value = "";
  }

  const mouse = {
    tabIndex: -1,
    onFocus: takeFocus,
    onMouseDown: preventDefault,
    onContextMenu: preventDefault,
    onPointerDown(event: TargetedPointerEvent<HTMLElement>) {
      takeFocus();
      clicked.current = true;
      event.currentTarget.setPointerCapture(event.pointerId);
      point(event);
    },
    onPointerMove: point,
    onPointerUp: point,
    onPointerLeave: () => hearsMouse() && input.point(OUTSIDE, 0),
    onWheel(event: WheelEvent) {
      if (!hearsMouse()) return;
      event.preventDefault();
      input.turnWheel(event);
    },
  };
  const keyboard = {
    ref: textArea,
    onKeyDown(event: KeyboardEvent) {
      if ((event.key !== "Tab" || clicked.current) && input.pressKey(event)) event.preventDefault();
    },
    onKeyUp: (event: KeyboardEvent) => input.releaseKey(event),
    onInput: (event: TargetedEvent<HTMLTextAreaElement, InputEvent>) => event.isComposing || takeText(event),
    onCompositionEnd: takeText,
    onBlur() {
      clicked.current = false;
      input.releaseAll();
    },
  };
  return { mouse, keyboard };
}
