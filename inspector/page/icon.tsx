/** Each icon is a set of strokes on a 16 by 16 grid. */
const PATHS = {
  pause: "M5.5 3.5v9M10.5 3.5v9",
  resume: "M4.5 3v10l8-5z",
  step: "M3.5 3.5v9l6-4.5zM12.5 3.5v9",
  reset: "M3 8a5 5 0 1 0 1.6-3.7L3 5.8M3 2.5v3.3h3.3",
  pick: "M6 13H3V3h10v3M8 8l2 6 1.2-2.8L14 10z",
  play: "M4 2.5v10l3-2.5 1.7 3.7 1.6-.8-1.7-3.5 3.6-.4z",
  save: "M8 2.5v8M4.5 7.5 8 11l3.5-3.5M3 13.5h10",
  up: "M4 10l4-4 4 4",
  down: "M4 6l4 4 4-4",
  close: "M4 4l8 8M12 4l-8 8",
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
