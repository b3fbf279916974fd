import type { ComponentChildren, RefObject, TargetedMouseEvent, TargetedPointerEvent } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Point } from "../../../layout/shapes.ts";
import type { ShownWindow } from "../shown-window.ts";
import { useLatest } from "../use-latest.ts";
import { usePlay } from "./use-play.ts";

const LIVE_PICTURE_REST = 2;

interface PictureProps {
  readonly window: ShownWindow;
  readonly canvas: RefObject<HTMLCanvasElement | null>;
  /** Whether the mouse chooses elements, rather than plays the game. */
  readonly picking: boolean;
  readonly needsClick: boolean;
  readonly nudge: () => void;
  readonly onHover: (id: string | undefined) => void;
  readonly onPick: (id: string | undefined) => void;
  readonly children: ComponentChildren;
}

/** One window's picture. Give it the window's name as its key. */
export function Picture({ window, canvas, picking, needsClick, nudge, onHover, onPick, children }: PictureProps) {
  const { name, width, height, minimized } = window.state;
  const [aim, setAim] = useState<Point>();
  const { mouse, keyboard } = usePlay({ window: name, isPlaying: !picking, needsClick, pointOf, nudge });

  const bitmap = useLatest(window.key, window.picture, window.isLive ? LIVE_PICTURE_REST : 0);
  useLayoutEffect(() => {
    if (!bitmap || !canvas.current) return;
    Object.assign(canvas.current, { width: bitmap.width, height: bitmap.height });
    canvas.current.getContext("2d")?.drawImage(bitmap, 0, 0);
    bitmap.close();
  }, [bitmap]);

  const aimedAt = useLatest(picking && aim ? JSON.stringify(aim) : undefined, async () => aim && window.elementAt(aim));
  useEffect(() => onHover(aimedAt), [aimedAt]);

  function pointOf({ currentTarget, clientX, clientY }: TargetedMouseEvent<HTMLElement>): Point {
    const shown = currentTarget.getBoundingClientRect();
    return {
      x: Math.floor(((clientX - shown.left) * width) / shown.width),
      y: Math.floor(((clientY - shown.top) * height) / shown.height),
    };
  }

  const picker = {
    onPointerMove: (event: TargetedPointerEvent<HTMLElement>) => setAim(pointOf(event)),
    onPointerLeave: () => setAim(undefined),
    onClick(event: TargetedMouseEvent<HTMLElement>) {
      setAim(undefined);
      window.elementAt(pointOf(event)).then(onPick, () => {});
    },
  };

  return (
    <div
      class={minimized ? "picture minimized" : "picture"}
      style={{ "--ratio": String(width / height), "--full-width": `${width}px` }}
    >
      {!picking && (
        <textarea aria-label={`Keyboard of ${name}`} autocapitalize="off" spellcheck={false} {...keyboard} />
      )}
      <canvas
        ref={canvas}
        class={picking ? "picking" : "playing"}
        aria-label={`Picture of ${name}`}
        {...(picking ? picker : mouse)}
      />
      {children}
    </div>
  );
}
