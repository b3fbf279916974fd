const NAMED = new Map([
  ["amp", "&"],
  ["lt", "<"],
  ["gt", ">"],
  ["quot", '"'],
  ["apos", "'"],
]);

const LAST_CODE_POINT = 0x10ffff;

/**
 * Decodes entities. Each runs from `&` to the next `;`, and an unknown one stays as written, even if it holds another.
 */
export function decodeEntities(text: string): string {
  if (!text.includes("&")) return text;
  const end = text.lastIndexOf(";") + 1;
  return text.slice(0, end).replace(/&([^;]*);/g, (whole, name: string) => decode(name) ?? whole) + text.slice(end);
}

function decode(name: string): string | undefined {
  if (!/^#(\d+|[xX][\da-fA-F]+)$/.test(name)) return NAMED.get(name);
  const codePoint = Number(`0${name.slice(1)}`);
  if (codePoint > LAST_CODE_POINT) return undefined;
  return codePoint === 0 ? "" : String.fromCodePoint(codePoint).toWellFormed();
}
