import type { ComponentChildren } from "preact";

interface TabsProps<Name extends string> {
  readonly label: string;
  readonly names: readonly Name[];
  readonly current: Name | undefined;
  readonly onChoose: (name: Name) => void;
  readonly badge?: (name: Name) => ComponentChildren;
}

const STEPS = new Map([
  ["ArrowLeft", -1],
  ["ArrowRight", 1],
]);

export function Tabs<Name extends string>({ label, names, current, onChoose, badge }: TabsProps<Name>) {
  function move(event: KeyboardEvent, from: number): void {
    const step = STEPS.get(event.key);
    if (!step) return;
    const to = (from + step + names.length) % names.length;
    onChoose(names[to] as Name);
    (event.target as HTMLElement).parentElement?.querySelectorAll("button")[to]?.focus();
  }

  return (
    <div class="tabs" role="tablist" aria-label={label}>
      {names.map((name, index) => (
        <button
          key={name}
          type="button"
          role="tab"
          aria-selected={name === current}
          tabIndex={name === current ? 0 : -1}
          onClick={() => onChoose(name)}
          onKeyDown={(event) => move(event, index)}
        >
          {name}
          {badge?.(name)}
        </button>
      ))}
    </div>
  );
}
