import type { ComponentChild, TargetedPointerEvent } from "preact";
import { useState } from "preact/hooks";

const [LEAST, MOST, STEP] = [15, 85, 3];

interface SplitProps {
  readonly name: string;
  /** Whether the two panes are side by side, rather than one above the other. */
  readonly across?: boolean;
  /** The first pane's share, in per cent. */
  readonly initial: number;
  readonly children: readonly [ComponentChild, ComponentChild];
}

/** Two panes, and between them an edge to drag or to move with the arrow keys. */
export function Split({ name, across = false, initial, children: [first, second] }: SplitProps) {
  const [share, setShare] = useState(initial);
  const resize = (to: number) => setShare(Math.max(LEAST, Math.min(MOST, to)));

  function drag({ currentTarget: edge, pointerId, clientX, clientY }: TargetedPointerEvent<HTMLElement>): void {
    const whole = edge.parentElement?.getBoundingClientRect();
    if (!whole || !edge.hasPointerCapture(pointerId)) return;
    resize(100 * (across ? (clientX - whole.left) / whole.width : (clientY - whole.top) / whole.height));
  }

  function moveByKey({ key }: KeyboardEvent): void {
    if (key === (across ? "ArrowLeft" : "ArrowUp")) resize(share - STEP);
    if (key === (across ? "ArrowRight" : "ArrowDown")) resize(share + STEP);
  }

  return (
    <div class={across ? "split across" : "split"} style={{ "--first": `${share}%` }}>
      {first}
      <hr
        tabIndex={0}
        aria-label={name}
        aria-orientation={across ? "vertical" : "horizontal"}
        aria-valuenow={Math.round(share)}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={drag}
        onKeyDown={moveByKey}
      />
      {second}
    </div>
  );
}
