import { tidy } from "../value/strings.ts";

/** Gives the path in `url(path)`, `url("path")`, `"path"` or a bare `path`. */
export function urlOf(text: string): string {
  const inside = text.startsWith("url(") ? tidy(text.slice(4).replace(/\)$/, "")) : text;
  return /^["']./s.test(inside) ? inside.slice(1, -1) : inside;
}
