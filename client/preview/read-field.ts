import type { PreviewNode } from "../../protocol/preview/read-inspection.ts";
import { ClientError } from "../errors.ts";

export interface PreviewField {
  readonly value: string;
  /** The selected text; empty if there is none. */
  readonly selection: string;
  /** An index into `value`; undefined while the field does not have the focus. */
  readonly caret: number | undefined;
  /** Empty unless it is being shown. */
  readonly placeholder: string;
  readonly isMenuOpen: boolean;
}

type Parts = ReadonlyMap<string, PreviewNode>;

const VALUE_PARTS = ["ui-value", "ui-pre", "ui-sel", "ui-post"];

/** The parts that the host generated for an input, by class and in tree order, and its `ui-field` among them. */
export function partsOf(nodes: readonly PreviewNode[], idOrKey: string): { field: PreviewNode; parts: Parts } {
  const input = nodes.find(({ id, key }) => id === idOrKey || key === idOrKey);
  if (!input) throw new ClientError(`${idOrKey}: no element of the last frame has that id or key`);
  const own = nodes.filter(({ key, classes }) => key === `${input.key}/${classes[0]}`);
  const parts = new Map(own.map((node) => [node.classes[0] ?? "", node]));
  const field = parts.get("ui-field");
  if (!field) throw new ClientError(`${idOrKey}: this <${input.tag}> is no text, number or key field`);
  return { field, parts };
}

export function readField(parts: Parts): PreviewField {
  let value = "";
  let caret: number | undefined;
  for (const [name, { text }] of parts) {
    if (name.startsWith("ui-caret")) caret = value.length;
    else if (VALUE_PARTS.includes(name)) value += text;
  }
  const textOf = (name: string): string => parts.get(name)?.text ?? "";
  return {
    value,
    selection: textOf("ui-sel"),
    caret,
    placeholder: textOf("ui-placeholder"),
    isMenuOpen: parts.has("ui-menu"),
  };
}

/** Where a press leaves the caret and the selection as they are. The host reads only its x, as if the text were one line. */
export function selectionPoint({ field, parts }: ReturnType<typeof partsOf>): { x: number; y: number } {
  const [before, selected, after] = [parts.get("ui-pre"), parts.get("ui-sel"), parts.get("ui-post")];
  const x = (before ?? selected ?? after ?? field).x + (before?.w ?? 0) + (selected?.w ?? 0) / 2;
  return { x: Math.min(Math.max(x, field.x), field.x + field.w - 1), y: field.y + field.h / 2 };
}
