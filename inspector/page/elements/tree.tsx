import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { type Branch, matching, type Outline, unfolded } from "../../outline.ts";
import { LongList, type RowProps } from "../long-list.tsx";
import { counted } from "../numbers.ts";
import { ElementName } from "./element-name.tsx";

interface TreeProps {
  readonly outline: Outline;
  readonly selected: string | undefined;
  readonly onSelect: (id: string) => void;
  readonly onHover: (id: string | undefined) => void;
}

export function Tree({ outline, selected, onSelect, onHover }: TreeProps) {
  const [search, setSearch] = useState("");
  /** What the user has opened or folded. Any other element is open while it is shown. */
  const [opened, setOpened] = useState<ReadonlyMap<string, boolean>>(new Map());
  const isOpen = ({ row, shown }: Branch) => opened.get(row.id) ?? shown;
  const setOpen = ({ row }: Branch, open: boolean) => setOpened(new Map(opened).set(row.id, open));
  const words = search.trim();
  const branches = useMemo(
    () => (words ? matching(outline, words) : unfolded(outline, isOpen)),
    [outline, opened, words],
  );
  const current = selected === undefined ? undefined : outline.get(selected);

  // An element picked in the picture may be folded away, or left out by the search.
  useLayoutEffect(() => {
    const revealed = new Map(opened);
    for (let above = current?.parent; above; above = above.parent) if (!isOpen(above)) revealed.set(above.row.id, true);
    setOpened(revealed);
    if (current && !branches.includes(current)) setSearch("");
  }, [current?.row.id]);

  function foldByKey({ key }: KeyboardEvent): void {
    if (!current) return;
    if (key === "ArrowRight") setOpen(current, true);
    else if (key === "ArrowLeft" && current.hasChildren && isOpen(current) && !words) setOpen(current, false);
    else if (key === "ArrowLeft" && current.parent) onSelect(current.parent.row.id);
  }

  function selectNextMatch({ key, shiftKey }: KeyboardEvent): void {
    if (key !== "Enter" || !words) return;
    const at = current ? branches.indexOf(current) : -1;
    const next = branches.at(shiftKey ? Math.max(at, 0) - 1 : (at + 1) % branches.length);
    if (next) onSelect(next.row.id);
  }

  function treeRow(branch: Branch, props: RowProps) {
    const { row, shown } = branch;
    const open = branch.hasChildren && !words ? isOpen(branch) : undefined;
    return (
      <div
        {...props}
        key={row.id}
        role="treeitem"
        tabIndex={-1}
        class={shown ? "row" : "row unseen"}
        style={{ "--depth": String(words ? 0 : row.depth) }}
        aria-level={row.depth + 1}
        aria-expanded={open}
        onPointerEnter={() => onHover(row.id)}
      >
        <span class="twist" onPointerDown={() => setOpen(branch, !open)} />
        <ElementName row={row} />
        {row.text && <q>{row.text}</q>}
        {!row.visible && <span class="flag">hidden</span>}
        {!row.enabled && <span class="flag">disabled</span>}
      </div>
    );
  }

  return (
    <section class="pane tree" aria-label="Elements" onPointerLeave={() => onHover(undefined)}>
      <div class="bar">
        <h2>
          Elements <span class="count">{counted(words ? branches.length : outline.size)}</span>
        </h2>
        <input
          type="search"
          aria-label="Find an element"
          placeholder="Find"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
          onKeyDown={selectNextMatch}
        />
      </div>
      {words && branches.length === 0 && <p class="empty">No element's name, class or text has “{words}” in it.</p>}
      <LongList
        role="tree"
        label="Element tree"
        items={branches}
        keyOf={({ row }) => row.id}
        selected={selected}
        onSelect={({ row }) => onSelect(row.id)}
        onKeyDown={foldByKey}
        row={treeRow}
      />
    </section>
  );
}
