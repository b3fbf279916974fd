import type { TargetedMouseEvent } from "preact";
import { useMemo } from "preact/hooks";
import { counted } from "../numbers.ts";
import type { Moment, Tone } from "./moments.ts";

/** The strip's own width, so that a thousand entries in one frame make one mark. */
const COLUMNS = 400;

/** A short journal is not stretched over the whole strip. */
const LEAST_FRAMES = 60;

const LANES: Readonly<Record<Tone, number>> = { accent: 0, info: 1, dim: 1, warning: 2, bad: 2 };

interface TimelineProps {
  readonly moments: readonly Moment[];
  readonly selected: Moment | undefined;
  readonly onSelect: (moment: Moment) => void;
}

/** Requests, their effects and trouble, in three lanes by frame. A request is as long as it waited for its answer. */
export function Timeline({ moments, selected, onSelect }: TimelineProps) {
  const first = moments[0]?.entry.frame ?? 0;
  const last = moments.reduce(
    (latest, { entry, answer }) => Math.max(latest, (answer ?? entry).frame),
    first + LEAST_FRAMES,
  );
  const columnOf = (frame: number) => Math.floor(((frame - first) * COLUMNS) / (last - first + 1));

  const marks = useMemo(() => {
    const byTone = new Map(Object.keys(LANES).map((tone) => [tone, new Set<string>()]));
    for (const { entry, answer, tone } of moments) {
      const start = columnOf(entry.frame);
      const length = Math.max(1.5, columnOf((answer ?? entry).frame + 1) - start - 0.5);
      byTone.get(tone)?.add(`M${start} ${LANES[tone] * 7 + 1}h${length}v5h${-length}z`);
    }
    return Array.from(byTone, ([tone, paths]) => <path key={tone} class={tone} d={[...paths].join("")} />);
  }, [moments]);

  function selectNearest({ currentTarget, clientX }: TargetedMouseEvent<SVGElement>): void {
    const { left, width } = currentTarget.getBoundingClientRect();
    const frame = first + ((clientX - left) / width) * (last - first + 1) - 0.5;
    const [nearest] = moments.toSorted((a, b) => Math.abs(a.entry.frame - frame) - Math.abs(b.entry.frame - frame));
    if (nearest) onSelect(nearest);
  }

  // The list below reaches the same entries from the keyboard.
  return (
    <div class="timeline" aria-hidden="true">
      <span>frame {counted(first)}</span>
      <svg
        viewBox={`0 0 ${COLUMNS + 1} 21`}
        preserveAspectRatio="none"
        aria-hidden="true"
        onPointerDown={selectNearest}
      >
        {marks}
        {selected && <path class="cursor" d={`M${columnOf(selected.entry.frame) + 0.5} 0v21`} />}
      </svg>
      <span>{counted(last)}</span>
    </div>
  );
}
