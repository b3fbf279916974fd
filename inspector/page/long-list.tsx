import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

/** This must equal `--row` in the style sheet. */
const ROW_PIXELS = 22;
const SPARE_ROWS = 8;

/** What ties a row to its list. */
export interface RowProps {
  readonly id: string;
  readonly "aria-selected": boolean;
  readonly onMouseDown: (event: MouseEvent) => void;
}

interface LongListProps<Item> {
  readonly role: "tree" | "listbox";
  readonly label: string;
  readonly items: readonly Item[];
  readonly keyOf: (item: Item) => string | number;
  /** The key of the selected item, which is scrolled into view whenever it changes. */
  readonly selected: string | number | undefined;
  readonly onSelect: (item: Item) => void;
  readonly row: (item: Item, props: RowProps) => ComponentChildren;
  /** Stays at the end as items are added, unless the user has scrolled away from it. */
  readonly follows?: boolean;
  readonly onKeyDown?: (event: KeyboardEvent) => void;
}

/** A list of any length, moved through by the arrow keys. Only the rows in view exist. */
export function LongList<Item>(props: LongListProps<Item>) {
  const { role, label, items, keyOf, selected, onSelect, row, follows, onKeyDown } = props;
  const listId = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  const [view, setView] = useState({ top: 0, height: 0 });
  const topRow = useRef<{ key: string | number; index: number }>(undefined);
  const current = useMemo(() => items.findIndex((item) => keyOf(item) === selected), [items, selected]);

  function measure(): void {
    const { scrollTop = 0, clientHeight = 0 } = scroller.current ?? {};
    const index = Math.floor(scrollTop / ROW_PIXELS);
    topRow.current = index > 0 && items[index] ? { key: keyOf(items[index]), index } : undefined;
    setView({ top: scrollTop, height: clientHeight });
  }

  function onScroll({ currentTarget: list }: { currentTarget: HTMLElement }): void {
    atEnd.current = list.scrollTop + list.clientHeight > list.scrollHeight - ROW_PIXELS;
    measure();
  }

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() =>
      setView((was) => ({ ...was, height: scroller.current?.clientHeight ?? 0 })),
    );
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const [list, top] = [scroller.current, topRow.current];
    if (follows && atEnd.current) list?.scrollTo({ top: items.length * ROW_PIXELS });
    else if (list && top) {
      // Rows that come or go above those in view must not move them.
      const index = items.findIndex((item) => keyOf(item) === top.key);
      if (index >= 0 && index !== top.index) list.scrollTop = view.top + (index - top.index) * ROW_PIXELS;
    }
    measure();
  }, [items, view.height]);

  useLayoutEffect(() => {
    const list = scroller.current;
    if (!list || current < 0) return;
    const top = current * ROW_PIXELS;
    const nearest = Math.min(top, Math.max(list.scrollTop, top + ROW_PIXELS - list.clientHeight));
    // A row that was chosen from elsewhere is shown with its neighbours on both sides.
    const isJump = Math.abs(nearest - list.scrollTop) > ROW_PIXELS;
    list.scrollTop = isJump ? top - list.clientHeight / 2 : nearest;
    measure();
  }, [selected, current < 0, view.height]);

  function moveByKey(event: KeyboardEvent): void {
    const page = Math.floor(view.height / ROW_PIXELS);
    const steps = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity };
    const step = new Map(Object.entries(steps)).get(event.key);
    if (step === undefined) {
      onKeyDown?.(event);
      return;
    }
    event.preventDefault();
    const item = items[Math.max(0, Math.min(items.length - 1, current + step))];
    if (item) onSelect(item);
  }

  const first = Math.max(0, Math.floor(view.top / ROW_PIXELS) - SPARE_ROWS);
  const end = Math.ceil((view.top + view.height) / ROW_PIXELS) + SPARE_ROWS;
  const roleProps = {
    role,
    tabIndex: 0,
    "aria-label": label,
    "aria-activedescendant": current < 0 ? undefined : `${listId}-${current}`,
    onKeyDown: moveByKey,
  };
  return (
    <div class="long-list" ref={scroller} onScroll={onScroll} {...roleProps}>
      <div style={{ height: `${items.length * ROW_PIXELS}px`, paddingTop: `${first * ROW_PIXELS}px` }}>
        {items.slice(first, end).map((item, index) =>
          row(item, {
            id: `${listId}-${first + index}`,
            "aria-selected": keyOf(item) === selected,
            // In a list that is following a run, the row may have moved by the time the button comes up.
            onMouseDown(event) {
              // The list takes the focus, since the row itself will be gone once it has scrolled out of view.
              event.preventDefault();
              scroller.current?.focus({ preventScroll: true });
              onSelect(item);
            },
          }),
        )}
      </div>
    </div>
  );
}
