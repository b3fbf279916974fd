import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { packagePath } from "../../platform/package-path.ts";
import { understudy } from "../support/bins.ts";

const job = readFileSync(packagePath("examples/ci/github-actions.yml"), "utf8");
const matrix = Array.from(job.matchAll(/dialect: (\w+), clock: (\w+), faults: "?([^" ]*)/g), (row) => row.slice(1));

it("the CI job has a matrix", () => expect(matrix).toHaveLength(3));

it.each(matrix)("the Python client passes lint in the %s dialect, on the %s clock, under [%s]", (...row) => {
  const [UNDERSTUDY_DIALECT, UNDERSTUDY_CLOCK, UNDERSTUDY_FAULT] = row;
  const { status, stdout, stderr } = understudy(["exec", "--lint", "fail", "--", "python3", "client.py"], {
    cwd: packagePath("examples/python"),
    env: { ...process.env, UNDERSTUDY_DIALECT, UNDERSTUDY_CLOCK, UNDERSTUDY_FAULT },
  });
  expect({ status, stdout, stderr }).toEqual({ status: 0, stdout: "Saved Player 1\n", stderr: "" });
});
