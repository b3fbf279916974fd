/** An element that has an `id`, by its offsets in a template's text. */
interface Span {
  readonly id: string;
  readonly parent: Span | undefined;
  readonly children: Span[];
  readonly start: number;
  /** Where its opening tag ends, where its closing tag starts, and where that ends. All are equal if it closes itself. */
  readonly openEnd: number;
  closeStart: number;
  end: number;
  /** The opening tag of the `<if>` that stands directly round it. */
  readonly condition: string | undefined;
}

type Edit = readonly [start: number, end: number, text: string];

const TAG = /<!--.*?-->|<(\/?)([\w-]+)((?:"[^"]*"|'[^']*'|[^>"'])*)>/gs;
const ATTRIBUTES = /\s([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'))?/g;

/**
 * Brings what a new capture adds to a template into what the user has made of the last one, `base`. It edits the text in
 * place, so that their comments and layout stay, and it leaves alone whatever they have changed or deleted.
 */
export function mergeTemplate(base: string | undefined, edited: string, fresh: string): string {
  if (base === edited) return fresh;
  const [bases, users, freshes] = [spansOf(base ?? ""), spansOf(edited), spansOf(fresh)];
  const newline = edited.includes("\r\n") ? "\r\n" : "\n";
  const edits: Edit[] = [];
  for (const now of freshes.values()) {
    const [was, own] = [bases.get(now.id), users.get(now.id)];
    if (!own) continue;
    const isUntouched = (end: "openEnd" | "end") =>
      was && base?.slice(was.start, was[end]) === edited.slice(own.start, own[end]).replaceAll("\r\n", "\n");
    const isLeaf = now.children.length === 0;
    if (now.condition && !was?.condition && !own.condition) edits.push([own.start, own.start, now.condition]);
    const added = now.children.filter(({ id }) => !bases.has(id) && !users.has(id));
    const textOf = (child: Span) => {
      const text = fresh.slice(child.start, child.end);
      return child.condition ? `${child.condition}${text}</if>` : text;
    };
    const indent = /[ \t]*$/.exec(edited.slice(Math.max(0, own.start - 200), own.start))?.[0] ?? "";
    const inserted = added.map((child) => `  ${textOf(child)}\n${indent}`).join("");
    if (isLeaf && isUntouched("end")) edits.push([own.start, own.end, fresh.slice(now.start, now.end)]);
    else if (
      hasItemsToGain(was && base?.slice(was.openEnd, was.closeStart), edited.slice(own.openEnd, own.closeStart))
    ) {
      edits.push([own.openEnd, own.closeStart, fresh.slice(now.openEnd, now.closeStart)]);
    } else if (own.openEnd === own.end && inserted) {
      const tag = /[\w-]+/.exec(edited.slice(own.start, own.end))?.[0];
      edits.push([own.end - 2, own.end, `>\n${indent}${inserted}</${tag}>`]);
    } else {
      if (!isLeaf && own.openEnd < own.end && isUntouched("openEnd"))
        edits.push([own.start, own.openEnd, fresh.slice(now.start, now.openEnd)]);
      edits.push([own.closeStart, own.closeStart, inserted]);
    }
    if (now.condition && !was?.condition && !own.condition) edits.push([own.end, own.end, "</if>"]);
  }
  let [merged, at] = ["", 0];
  for (const [start, end, text] of edits.sort((a, b) => a[0] - b[0])) {
    merged += edited.slice(at, start) + text.replaceAll("\n", newline);
    at = Math.max(at, end);
  }
  return merged + edited.slice(at);
}

/** Whether an element holds just the options that were captured. A capture that kept no recording knew of only one. */
function hasItemsToGain(base: string | undefined, edited: string): boolean {
  const isAsCaptured =
    base === undefined ? /^\s*<option[^>]*>[^<]*<\/option>\s*$/.test(edited) : base === edited.replaceAll("\r\n", "\n");
  return isAsCaptured && edited.trimStart().startsWith("<option");
}

/** The root, under the name `""`, and the elements that have a name of their own, by that name in lower case. */
function spansOf(text: string): Map<string, Span> {
  const spans = new Map<string, Span>();
  const open: { tag: string; opening: string; span: Span | undefined; holder: Span | undefined }[] = [];
  for (const { 0: whole, 1: closes, 2: tag, 3: attributes = "", index: start } of text.matchAll(TAG)) {
    if (tag === undefined) continue;
    const end = start + whole.length;
    if (closes) {
      Object.assign(open.pop()?.span ?? {}, { closeStart: start, end });
      continue;
    }
    const outer = open.at(-1);
    const [, , double, name = double] = [...attributes.matchAll(ATTRIBUTES)].find(([, key]) => key === "id") ?? [];
    const id = outer ? (name?.startsWith("_") ? undefined : name?.toLowerCase()) : "";
    const condition = outer?.tag === "if" ? outer.opening : undefined;
    const closeStart = attributes.endsWith("/") ? end : text.length;
    const span =
      id === undefined
        ? undefined
        : { id, parent: outer?.holder, children: [], start, openEnd: end, closeStart, end: closeStart, condition };
    if (span) spans.set(span.id, span).get(span.id)?.parent?.children.push(span);
    if (!attributes.endsWith("/")) open.push({ tag, opening: whole, span, holder: span ?? outer?.holder });
  }
  return spans;
}
