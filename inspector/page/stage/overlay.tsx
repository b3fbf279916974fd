import type { Box, ElementDetails, Sides, TreeRow, WindowState } from "../../api.ts";
import { ElementName } from "../elements/element-name.tsx";
import { short } from "../numbers.ts";

interface OverlayProps {
  readonly window: WindowState;
  readonly hovered: TreeRow | undefined;
  readonly selected: TreeRow | undefined;
  readonly edges: ElementDetails["edges"] | undefined;
}

/** What is drawn over the picture, and never into it: the chosen elements and the robot's pointer. */
export function Overlay({ window, hovered, selected, edges }: OverlayProps) {
  const { width, height, pointer, mode, buttons } = window;
  const labelled = hovered ?? selected;
  return (
    <div class="overlay" aria-hidden="true">
      <svg viewBox={`0 0 ${width} ${height}`} preserveAspectRatio="none" aria-hidden="true">
        {selected && edges && <Edges box={selected.box} edges={edges} />}
        {selected && <path class="selected" d={outline(selected.box)} />}
        {hovered && <path class="hovered" d={outline(hovered.box)} />}
      </svg>
      {labelled && <Label row={labelled} window={window} />}
      {pointer && mode !== "physical" && (
        <span
          class={buttons.length > 0 ? "pointer pressed" : "pointer"}
          style={{ left: share(pointer.x, width), top: share(pointer.y, height) }}
        />
      )}
    </div>
  );
}

const share = (part: number, whole: number) => `${Math.max(0, Math.min(100, (100 * part) / whole))}%`;
const outline = ({ x, y, w, h }: Box) => `M${x} ${y}h${w}v${h}h${-w}z`;

function inset({ x, y, w, h }: Box, { top, right, bottom, left }: Sides, sign = 1): Box {
  return { x: x + sign * left, y: y + sign * top, w: w - sign * (left + right), h: h - sign * (top + bottom) };
}

function Edges({ box, edges }: { box: Box; edges: NonNullable<ElementDetails["edges"]> }) {
  const padded = inset(box, edges.border);
  return (
    <>
      <path class="margin" d={outline(inset(box, edges.margin, -1)) + outline(box)} />
      <path class="padding" d={outline(padded) + outline(inset(padded, edges.padding))} />
    </>
  );
}

/** Above the box if there is room. It slides back by as large a share of itself as it is along, so it stays in view. */
function Label({ row, window: { width, height } }: { row: TreeRow; window: WindowState }) {
  const { x, y, w, h } = row.box;
  const room = height / 12;
  const left = share(x + w / 2, width);
  const below = y + h < height - room ? y + h : y;
  const down = y > room ? { bottom: share(height - y, height) } : { top: share(below, height) };
  return (
    <span class="label" style={{ left, translate: `-${left}`, ...down }}>
      <ElementName row={row} />
      <span class="dim">
        {short(w)} × {short(h)}
      </span>
    </span>
  );
}
