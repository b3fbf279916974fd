import type { ComponentChildren, TargetedMouseEvent, TargetedPointerEvent } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { WindowState } from "../../api.ts";
import { type Act, get, getPicture } from "../requests.ts";
import { useLatest } from "../use-latest.ts";
import { PhysicalInput } from "./physical-input.ts";

interface PictureProps {
  readonly window: WindowState;
  /** Whether the mouse chooses elements, rather than plays the game. */
  readonly picking: boolean;
  /** On a virtual clock any input runs frames, so a mouse that is only passing over the picture must not count. */
  readonly needsClick: boolean;
  readonly act: Act;
  readonly onHover: (id: string | undefined) => void;
  readonly onPick: (id: string | undefined) => void;
  readonly children: ComponentChildren;
}

type Point = { x: number; y: number };

const OUTSIDE: Point = { x: -1, y: -1 };

/** One window's live picture. Give it the window's name as its key. */
export function Picture({ window, picking, needsClick, act, onHover, onPick, children }: PictureProps) {
  const { name, version, width, height } = window;
  const canvas = useRef<HTMLCanvasElement>(null);
  const input = useMemo(() => new PhysicalInput(name, act), [name, act]);
  const [aim, setAim] = useState<Point>();
  /** Tab goes to the game only after a click, so that it never traps someone who has no mouse. */
  const clicked = useRef(false);

  const bitmap = useLatest(version, () => getPicture(name), 2);
  useLayoutEffect(() => {
    if (!bitmap || !canvas.current) return;
    Object.assign(canvas.current, { width: bitmap.width, height: bitmap.height });
    canvas.current.getContext("2d")?.drawImage(bitmap, 0, 0);
    bitmap.close();
  }, [bitmap]);

  const elementAt = async (at: Point) =>
    (await get<{ id: string | null }>("pick", { window: name, ...at })).id ?? undefined;
  const aimedAt = useLatest(picking && aim ? JSON.stringify(aim) : undefined, () => elementAt(aim ?? OUTSIDE));
  useEffect(() => onHover(aimedAt), [aimedAt]);
  useEffect(() => () => input.releaseAll(), [input, picking]);

  function pointOf({ currentTarget, clientX, clientY }: TargetedMouseEvent<HTMLElement>): Point {
    const shown = currentTarget.getBoundingClientRect();
    return {
      x: Math.floor(((clientX - shown.left) * width) / shown.width),
      y: Math.floor(((clientY - shown.top) * height) / shown.height),
    };
  }

  const pickHandlers = {
    onPointerMove: (event: TargetedPointerEvent<HTMLElement>) => setAim(pointOf(event)),
    onPointerLeave: () => setAim(undefined),
    onClick(event: TargetedMouseEvent<HTMLElement>) {
      setAim(undefined);
      elementAt(pointOf(event)).then(onPick, () => {});
    },
  };

  const hearsMouse = () => clicked.current || !needsClick;
  const point = (event: TargetedPointerEvent<HTMLElement>) =>
    hearsMouse() && input.point(pointOf(event), event.buttons);
  const playHandlers = {
    onPointerDown(event: TargetedPointerEvent<HTMLElement>) {
      clicked.current = true;
      event.currentTarget.setPointerCapture(event.pointerId);
      point(event);
    },
    onPointerMove: point,
    onPointerUp: point,
    onPointerLeave: () => hearsMouse() && input.point(OUTSIDE, 0),
    onContextMenu: (event: Event) => event.preventDefault(),
    onWheel(event: WheelEvent) {
      if (!hearsMouse()) return;
      event.preventDefault();
      input.turnWheel(event);
    },
    onKeyDown(event: KeyboardEvent) {
      if (event.key === "Tab" && !clicked.current) return;
      event.preventDefault();
      input.pressKey(event);
    },
    onKeyUp: (event: KeyboardEvent) => input.releaseKey(event),
    onBlur() {
      clicked.current = false;
      input.releaseAll();
    },
  };

  return (
    <div class="picture" style={{ "--ratio": String(width / height) }}>
      <canvas
        ref={canvas}
        class={picking ? "picking" : "playing"}
        tabIndex={picking ? undefined : 0}
        aria-label={`Picture of ${name}`}
        {...(picking ? pickHandlers : playHandlers)}
      />
      {children}
    </div>
  );
}
