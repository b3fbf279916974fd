import { describe, expect, it } from "vitest";
import { packagePath } from "../../platform/package-path.ts";
import { DIALECT_NAMES } from "../../protocol/dialect-table.ts";
import { understudy } from "../support/bins.ts";

// cases.test.ts plays every case in every dialect. A process for each is costly, so here the dialects share the cases out.
describe.each([
  ["ui-preview", "ui-preview --no-default-font"],
  ["robot", "robot --clock fast"],
])("the built %s command", (protocol, command) => {
  it.each(DIALECT_NAMES)("passes its share of the cases in the %s dialect", { timeout: 300_000 }, (dialect) => {
    const target = `node dist/understudy.js ${command} --dialect ${dialect}`;
    const shard = `${DIALECT_NAMES.indexOf(dialect) + 1}/${DIALECT_NAMES.length}`;
    const args = [protocol, "--dialect", dialect, "--shard", shard, "--quiet", "--target", target];
    const { stdout, status } = understudy(["conformance", ...args], { cwd: packagePath() });
    expect([stdout, status]).toEqual([expect.stringMatching(/^\d+ passed, 0 failed\n$/), 0]);
  });
});

it("the built ui-preview command passes every case about the pipe", () => {
  const args = ["ui-preview", "--section", "1", "--quiet", "--target", "node dist/understudy.js ui-preview"];
  expect(understudy(["conformance", ...args], { cwd: packagePath() }).stdout).toMatch(/^\d+ passed, 0 failed\n$/);
});
