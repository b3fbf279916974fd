import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { matrixRuns } from "../../../kit/exec/matrix-runs.ts";
import { packagePath } from "../../../platform/package-path.ts";
import { scratchFolder, understudy } from "../../support/bins.ts";

const WORKFLOW = readFileSync(packagePath("examples/ci/github-actions.yml"), "utf8");
const [ROBOT_JOB, STUDIO_JOB] = Array.from(WORKFLOW.matchAll(/understudy exec (.*)/g), ([, line]) => line.split(" "));

/** Other tests make the runs that are skipped here. */
it.each([
  ["robot", ROBOT_JOB, ["latest", "late-scenes"]],
  ["ui-preview", STUDIO_JOB, ["latest", "die-mid-frame"]],
])("the sample workflow's %s job passes, and leaves its traces", (protocol, args, kept) => {
  const cwd = scratchFolder();
  for (const name of ["python", "studio"]) cpSync(packagePath("examples", name), join(cwd, name), { recursive: true });
  const names = matrixRuns({ protocol, dialect: "spec", hasTarget: false, skip: kept }).map(({ name }) => name);
  const result = understudy(["exec", "--skip", names.join(), ...args], { cwd });
  expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining("All 2 runs passed."), stderr: "" });
  expect(existsSync(join(cwd, "trace.latest.html"))).toBe(true);
});
