import { describe, it } from "vitest";
import { ourHost } from "../../conformance/suite/preview/hosts.ts";
import { hostTarget } from "../../conformance/suite/preview/play-transcript.ts";
import { transcriptFormat } from "../../conformance/suite/preview/transcript.ts";
import { verdictOn } from "../../conformance/suite/report/verdict.ts";
import { conformanceApp, ourGame } from "../../conformance/suite/robot/games.ts";
import { gameTarget } from "../../conformance/suite/robot/play-script.ts";
import { robotScriptFormat } from "../../conformance/suite/robot/read-script.ts";
import { runSuite } from "../../conformance/suite/run-suite.ts";
import { DIALECT_NAMES } from "../../protocol/dialect-table.ts";
import { builtInCases } from "./support/suites.ts";

const SUITES = [
  [transcriptFormat, (dialect) => hostTarget(ourHost(dialect))],
  [robotScriptFormat, (dialect) => gameTarget(ourGame({ dialect, app: conformanceApp() }))],
];

// A test is named "PROTOCOL DIALECT CASE", so `vitest run cases -t "ui-preview engine layout/"` plays one group.
for (const [format, targetFor] of SUITES) {
  describe.concurrent.each(DIALECT_NAMES)(`${format.protocol} %s`, (dialect) => {
    const target = targetFor(dialect);
    for (const testCase of builtInCases(format, dialect)) {
      it(testCase.name, async ({ expect }) => {
        const [result] = await runSuite([testCase], target, { timeLimitMs: 30_000, jobs: 1 });
        const again = `npx vitest run cases -t "${format.protocol} ${dialect} ${testCase.name}"`;
        expect(result.status, verdictOn(result, again).details.join("\n")).toBe("passed");
      });
    }
  });
}
