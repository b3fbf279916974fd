import { it } from "vitest";
import { MATRIX_FAULTS } from "../../kit/exec/matrix-runs.ts";
import { usageOf } from "../../kit/faults/fault.ts";
import { PREVIEW_FAULTS } from "../../kit/faults/preview-faults.ts";
import { robotFaults } from "../../kit/faults/robot-faults.ts";
import { KIT_ENTRIES, PREVIEW_ENTRIES, ROBOT_ENTRIES } from "../../kit/journal/happenings.ts";
import { MAX_JOURNAL_BYTES, MAX_JOURNAL_ENTRIES } from "../../kit/journal/journal.ts";
import { MAX_FINDINGS } from "../../kit/lint/findings.ts";
import { PREVIEW_RULES } from "../../kit/lint/preview/table.ts";
import { ROBOT_RULES } from "../../kit/lint/robot/table.ts";
import { RUN_RULES } from "../../kit/lint/run-rules.ts";
import { bullets, code, expectSections, listed } from "../support/docs.ts";

const count = (number) => number.toLocaleString("en");

it("lists the journal's entries", () => {
  const entries = (meanings) =>
    bullets(
      Object.entries(meanings).map(
        ([type, [fields, meaning]]) => `${code(type)}${fields && ` (${code(fields)})`}: ${meaning}`,
      ),
    );
  return expectSections("journal.md", {
    limits: `Memory holds the latest ${count(MAX_JOURNAL_ENTRIES)} entries or ${MAX_JOURNAL_BYTES / 2 ** 20} MB of JSON. The file has no limit.`,
    robot: entries(ROBOT_ENTRIES),
    preview: entries(PREVIEW_ENTRIES),
    kit: entries(KIT_ENTRIES),
  });
});

it("lists the lint rules", () => {
  const rules = (list) =>
    bullets(list.map(({ name, finds, needsOurEngine }) => `${code(name)}${needsOurEngine ? "†" : ""}: ${finds}`));
  return expectSections("lint.md", {
    limits: `A mistake that is made again is one finding, and a run has at most ${count(MAX_FINDINGS)}.`,
    both: rules(RUN_RULES),
    robot: rules(ROBOT_RULES),
    preview: rules(PREVIEW_RULES),
  });
});

it("lists the faults of the matrix", () => {
  const lines = Object.entries(MATRIX_FAULTS).map(
    ([protocol, list]) => `For ${code(protocol)} they are ${listed(list.map(({ fault }) => code(fault)))}`,
  );
  return expectSections("running.md", { matrix: bullets(lines) });
});

it("lists the faults", () => {
  const fallback = ({ argument }) => (argument?.fallback ? ` (default ${argument.fallback})` : "");
  const faults = (list) =>
    bullets(list.map((fault) => `${code(usageOf(fault))}${fallback(fault)}: ${fault.does}. ${fault.real}`));
  return expectSections("faults.md", { robot: faults(robotFaults()), preview: faults(PREVIEW_FAULTS) });
});
