import { describe, expect, it } from "vitest";
import { packagePath } from "../../platform/package-path.ts";
import { understudy } from "../support/bins.ts";
import { conformance } from "./support/cli.ts";

const ALL_PASS = /^\d+ passed, 0 failed\n$/;
/** Node reads these certificates at every start, which adds a third to a case. No engine has a use for them. */
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

describe.each([
  ["ui-preview", "ui-preview"],
  ["robot", "robot --clock fast"],
])("our %s", (protocol, command) => {
  describe.each(["spec", "engine"])("in the %s dialect", (dialect) => {
    const args = [protocol, "--dialect", dialect, "--quiet"];

    it("passes every case in-process", async () => {
      expect((await conformance(...args)).stdout).toMatch(ALL_PASS);
    });

    it("passes every case through the built bin", { timeout: 300_000 }, () => {
      const target = `node dist/understudy.js ${command} --dialect ${dialect}`;
      const { stdout, status } = understudy(["conformance", ...args, "--target", target], { cwd: packagePath(), env });
      expect([stdout, status]).toEqual([expect.stringMatching(ALL_PASS), 0]);
    });
  });
});
