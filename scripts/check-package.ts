// Proves that the package works outside the checkout: installed from `npm pack` and from a git URL, and as a fresh clone.
// Run it on the oldest Node that is supported. It needs the npm registry, and uses the last commit for the last two.
import assert from "node:assert/strict";
import { exec } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import manifest from "../package.json" with { type: "json" };
import { packagePath } from "../platform/package-path.ts";
import { ProcessTree } from "../platform/process-tree.ts";

const LIBRARY_USE = `
import { createEngine, createHost, type UiElement } from "understudy";

const game = await createEngine();
await game.client.click("OkButton");
const counter: UiElement = await game.client.element("Clicks");
const host = await createHost();
console.log(counter.caption, await host.send("hello"));
// @ts-expect-error: the types are real ones
await createEngine({ clock: "sundial" }).catch(() => {});
await Promise.all([game.dispose(), host.dispose()]);
`;

// With this, npm refuses a package that does not support the running Node, where users would be given a warning.
process.env.npm_config_engine_strict = "true";

async function run(command: string, cwd: string, input = ""): Promise<string> {
  const running = promisify(exec)(command, { cwd });
  running.child.stdin?.end(input || undefined);
  return (await running).stdout;
}

/** Starts the demo with its inspector, fetches the page and a picture from it, and stops it. */
async function checkDemo(command: string, cwd: string): Promise<void> {
  const demo = new ProcessTree(command, { cwd });
  demo.child.stdout.resume();
  const ready = new Promise<void>((resolve) => {
    demo.child.stderr.on(
      "data",
      () => /All scenes loaded!/.test(demo.stderrTail) && /http:\S+\n/.test(demo.stderrTail) && resolve(),
    );
  });
  await Promise.race([
    ready,
    demo.ended.then(({ description }) => assert.fail(demo.withStderr(`${command} ${description}`))),
  ]);
  try {
    const page = await fetch(/http:\S+/.exec(demo.stderrTail)?.[0] ?? "");
    assert.match(await page.text(), /<script/);
    assert.match(await run("npx understudy ask screenshot FILE=demo.png", cwd), /width: 1024/);
    assert.equal(readFileSync(join(cwd, "demo.png"), "latin1").slice(1, 4), "PNG");
  } finally {
    demo.kill();
  }
}

async function checkInstalled(source: string, project: string): Promise<void> {
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "type": "module", "private": true }');
  const { typescript, "@types/node": nodeTypes } = manifest.devDependencies;
  await run(`npm install ${JSON.stringify(source)} typescript@${typescript} @types/node@${nodeTypes}`, project);

  assert.equal((await run("npx understudy --version", project)).trim(), manifest.version);
  assert.equal(await run("npx ludic-ui-preview", project, "hello\n"), 'ok ui-preview 1 "" ""\n');
  writeFileSync(join(project, "use.ts"), LIBRARY_USE);
  await run("npx tsc use.ts --strict --module nodenext --target esnext --types node", project);
  assert.match(await run("node use.js", project), /^Ready pressed: 1 ok ui-preview 1/);
  await checkDemo("npx understudy robot --inspect", project);
  for (const protocol of ["ui-preview", "robot"])
    assert.match(await run(`npx understudy conformance ${protocol}`, project), /\b[1-9]\d+ passed, 0 failed/);
}

const folder = mkdtempSync(join(tmpdir(), "understudy-package-"));
const checks: Readonly<Record<string, () => Promise<void>>> = {
  "installed from npm pack": async () => {
    await run(`npm pack --pack-destination ${JSON.stringify(folder)}`, packagePath());
    return checkInstalled(join(folder, `${manifest.name}-${manifest.version}.tgz`), join(folder, "from-tarball"));
  },
  "installed from a git URL": () => checkInstalled(`git+${pathToFileURL(packagePath())}`, join(folder, "from-git")),
  "npm start in a fresh clone": async () => {
    await run(`git clone ${JSON.stringify(packagePath())} clone`, folder);
    return checkDemo("npm start", join(folder, "clone"));
  },
};
await Promise.all(
  Object.entries(checks).map(async ([name, check]) => {
    try {
      await check();
      console.log(`ok: ${name}`);
    } catch (error) {
      console.error(`FAILED: ${name}`, error);
      process.exitCode = 1;
    }
  }),
);
rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
