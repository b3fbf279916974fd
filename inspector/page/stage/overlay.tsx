import type { Rect, Sides } from "../../../layout/shapes.ts";
import type { ElementDetails, TreeRow, WindowSummary } from "../../api.ts";
import { ElementName } from "../elements/element-name.tsx";
import { short } from "../numbers.ts";

interface OverlayProps {
  readonly window: WindowSummary;
  readonly hovered: TreeRow | undefined;
  readonly selected: TreeRow | undefined;
  readonly edges: ElementDetails["edges"] | undefined;
  /** While someone plays, the selected element has only a frame, so that the game stays in view. */
  readonly playing: boolean;
  /** What the chosen request changed, and what took the chosen click. */
  readonly changed: readonly TreeRow[];
  readonly obstacle: TreeRow | undefined;
}

/** What is drawn over the picture, and never into it: the chosen elements and the robot's pointer. */
export function Overlay({ window, hovered, selected, edges, playing, changed, obstacle }: OverlayProps) {
  const { width, height, pointer, mode, buttons } = window;
  const labelled = hovered ?? (playing ? undefined : selected);
  return (
    <div class="overlay" aria-hidden="true">
      <svg viewBox={`0 0 ${width} ${height}`} preserveAspectRatio="none" aria-hidden="true">
        <path class="changed" d={changed.map(({ box }) => outline(box)).join("")} />
        {selected && edges && !playing && <Edges box={selected.box} edges={edges} />}
        {selected && <path class="selected" d={outline(selected.box)} />}
        {obstacle && <path class="obstacle" d={outline(obstacle.box)} />}
        {hovered && <path class="hovered" d={outline(hovered.box)} />}
      </svg>
      {labelled && <Label row={labelled} window={window} />}
      {obstacle && <Label row={obstacle} window={window} isObstacle />}
      {pointer && (mode !== "physical" || !playing) && (
        <span
          class={buttons.length > 0 ? "pointer pressed" : "pointer"}
          style={{ left: share(pointer.x, width), top: share(pointer.y, height) }}
        />
      )}
    </div>
  );
}

const share = (part: number, whole: number) => `${Math.max(0, Math.min(100, (100 * part) / whole))}%`;
const outline = ({ x, y, w, h }: Rect) => `M${x} ${y}h${w}v${h}h${-w}z`;

function inset({ x, y, w, h }: Rect, { top, right, bottom, left }: Sides, sign = 1): Rect {
  return { x: x + sign * left, y: y + sign * top, w: w - sign * (left + right), h: h - sign * (top + bottom) };
}

function Edges({ box, edges }: { box: Rect; edges: NonNullable<ElementDetails["edges"]> }) {
  const padded = inset(box, edges.border);
  return (
    <>
      <path class="margin" d={outline(inset(box, edges.margin, -1)) + outline(box)} />
      <path class="padding" d={outline(padded) + outline(inset(padded, edges.padding))} />
    </>
  );
}

/**
 * A label goes above its box if there is room, and an obstacle's below, so that the two do not overlap. It slides back
 * by as large a share of itself as it is along the picture, so it stays in view.
 */
function Label({ row, window, isObstacle }: { row: TreeRow; window: WindowSummary; isObstacle?: boolean }) {
  const { width, height } = window;
  const { x, y, w, h } = row.box;
  const room = height / 12;
  const left = share(x + w / 2, width);
  const below = y + h < height - room ? y + h : y;
  const down = y > room && !isObstacle ? { bottom: share(height - y, height) } : { top: share(below, height) };
  return (
    <span class={isObstacle ? "label bad" : "label"} style={{ left, translate: `-${left}`, ...down }}>
      <ElementName row={row} />
      <span class="dim">{isObstacle ? "took the click" : `${short(w)} × ${short(h)}`}</span>
    </span>
  );
}
