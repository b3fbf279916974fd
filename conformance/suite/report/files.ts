import { XMLBuilder } from "fast-xml-parser";
import type { DialectName } from "../../../protocol/dialect-table.ts";
import { clip } from "../clip.ts";
import { excerpt, tally, type Verdict } from "./verdict.ts";

interface Run {
  readonly protocol: string;
  readonly dialect: DialectName;
  readonly verdicts: readonly Verdict[];
}

export function jsonReport({ protocol, dialect, verdicts }: Run): string {
  const cases = verdicts.map(({ name, summary, result }) => ({
    name,
    status: result?.status ?? "stale-known-failure",
    message: summary || undefined,
    file: result?.testCase.file,
    ...result?.testCase.header,
    durationMs: Math.round(result?.durationMs ?? 0),
    mismatch: result && "mismatch" in result ? { ...result.mismatch, got: excerpt(result.mismatch.got) } : undefined,
  }));
  return `${JSON.stringify({ protocol, dialect, ...tally(verdicts), cases }, null, 2)}\n`;
}

export function junitReport({ protocol, dialect, verdicts }: Run): string {
  // XML cannot hold control characters, even escaped.
  const legal = (text: string): string => clip(text, Number.POSITIVE_INFINITY);
  const suiteName = `${protocol}.${dialect}`;
  const { failed, skipped } = tally(verdicts);
  const totals = { "@tests": verdicts.length, "@failures": failed, "@errors": 0, "@skipped": skipped };
  const testcase = verdicts.map(({ name, counts, summary, details, result }) => ({
    "@name": legal(name),
    "@classname": suiteName,
    "@time": ((result?.durationMs ?? 0) / 1000).toFixed(3),
    ...(counts === "failed" && { failure: { "@message": legal(summary), "#text": details.map(legal).join("\n") } }),
    ...(counts === "skipped" && { skipped: { "@message": legal(summary) } }),
  }));
  return new XMLBuilder({
    ignoreAttributes: false,
    attributeNamePrefix: "@",
    format: true,
    suppressEmptyNode: true,
    suppressBooleanAttributes: false,
  }).build({
    "?xml": { "@version": "1.0", "@encoding": "UTF-8" },
    testsuites: { ...totals, testsuite: { "@name": suiteName, ...totals, testcase } },
  });
}
