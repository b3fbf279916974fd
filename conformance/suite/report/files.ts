import { XMLBuilder } from "fast-xml-parser";
import type { OutputKind } from "../../../platform/outputs.ts";
import type { DialectName } from "../../../protocol/dialect-table.ts";
import { clip } from "../clip.ts";
import { abridge, tally, type Verdict } from "./verdict.ts";

interface Run {
  readonly protocol: string;
  readonly dialect: DialectName;
  readonly verdicts: readonly Verdict[];
  readonly startedAt: Date;
}

interface ReportFormat extends OutputKind {
  write(run: Run): string;
}

/** The reports that can be written to a file, by their option. */
export const REPORTS = {
  junit: { name: "a JUnit report", start: /^(<\?xml[^>]*>)?\s*<testsuites?\b/, write: junitReport },
  json: { name: "a JSON report of ours", start: /^\{\s*"protocol": "[\w-]+",\s*"dialect":/, write: jsonReport },
} satisfies Record<string, ReportFormat>;

function jsonReport({ protocol, dialect, verdicts }: Run): string {
  const cases = verdicts.map(({ name, summary, result }) => ({
    name,
    status: result?.status ?? "stale-known-failure",
    message: summary || undefined,
    file: result?.testCase.file,
    ...result?.testCase.header,
    durationMs: Math.round(result?.durationMs ?? 0),
    mismatch: result && "mismatch" in result ? { ...result.mismatch, got: abridge(result.mismatch.got) } : undefined,
  }));
  return `${JSON.stringify({ protocol, dialect, ...tally(verdicts), cases }, null, 2)}\n`;
}

function junitReport({ protocol, dialect, verdicts, startedAt }: Run): string {
  // XML cannot hold control characters, even escaped.
  const legal = (text: string): string => clip(text, Number.POSITIVE_INFINITY);
  const suiteName = `${protocol}.${dialect}`;
  const { failed, skipped } = tally(verdicts);
  const seconds = (ms: number): string => (ms / 1000).toFixed(3);
  const time = seconds(Date.now() - startedAt.getTime());
  const totals = { "@tests": verdicts.length, "@failures": failed, "@errors": 0, "@skipped": skipped, "@time": time };
  // JUnit's schema wants a time with no fraction and no zone, and viewers read it as UTC.
  const timestamp = startedAt.toISOString().slice(0, 19);
  const testcase = verdicts.map(({ name, counts, summary, details, result }) => ({
    "@name": legal(name),
    "@classname": suiteName,
    "@time": seconds(result?.durationMs ?? 0),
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
    testsuites: { ...totals, testsuite: { "@name": suiteName, ...totals, "@timestamp": timestamp, testcase } },
  });
}
