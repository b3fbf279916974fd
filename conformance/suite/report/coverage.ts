import { counted } from "../../../protocol/text.ts";
import type { Case, CaseFormat } from "../case.ts";
import { clip } from "../clip.ts";

/** Each section of the protocol document with the cases that cite it, followed by any other section that a case cites. */
export function coverageReport(format: CaseFormat<unknown>, cases: readonly Case[]): string {
  const sections = new Set([...format.sections, ...cases.flatMap(({ header }) => header.sections)]);
  const blocks = [...sections].map((section) =>
    block(
      section,
      cases.filter(({ header }) => header.sections.includes(section)),
    ),
  );
  const uncited = cases.filter(({ header }) => header.sections.length === 0);
  if (uncited.length > 0) blocks.push(block("(no section)", uncited));
  return [`${format.protocol}: ${countOf(cases)}\n`, ...blocks, ""].join("\n");
}

function block(section: string, cases: readonly Case[]): string {
  const rows = cases.map(({ name, header: { dialects, origin = "no origin", title } }) =>
    `  ${name} (${dialects.join(" ")}; ${origin}) ${clip(title)}`.trimEnd(),
  );
  return [`${section}: ${countOf(cases)}`, ...rows, ""].join("\n");
}

function countOf(cases: readonly Case[]): string {
  if (cases.length === 0) return "no case";
  const fromDocument = cases.filter(({ header }) => header.origin === "document").length;
  return `${counted(cases.length, "case")}, ${fromDocument} from the document`;
}
