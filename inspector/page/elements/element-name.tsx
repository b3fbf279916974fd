import type { TreeRow } from "../../api.ts";

export function ElementName({ row: { name, type } }: { row: TreeRow }) {
  return (
    <>
      {name && <span class="name">{name}</span>}
      {type && <span class="type">{type}</span>}
    </>
  );
}
