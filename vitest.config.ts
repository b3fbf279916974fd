import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

/** These tests spawn the bins many times, need a browser, Python or a shell, wait in real time, or fill a heap. */
const SLOW = "test/**/*.slow.test.ts";

// Node would read these certificates at every start of a bin, and no test has a use for them.
delete process.env.NODE_EXTRA_CA_CERTS;

export default defineConfig({
  // The examples import the package by name, as a user's tests do.
  resolve: { alias: [{ find: /^understudy$/, replacement: fileURLToPath(new URL("index.ts", import.meta.url)) }] },
  test: {
    projects: [
      { extends: true, test: { name: "quick", include: ["{test,examples}/**/*.test.ts"], exclude: [SLOW] } },
      { extends: true, test: { name: "slow", include: [SLOW] } },
    ],
    // The product keeps no module-level state, so a worker can load it once for all of its files.
    isolate: false,
    unstubEnvs: true,
    unstubGlobals: true,
    setupFiles: ["test/support/setup.ts"],
    // Some tests wait for a timeout or for another process, and the extra worker keeps every core busy meanwhile.
    maxWorkers: availableParallelism() + 1,
    expect: { poll: { timeout: 20_000 } },
    experimental: { fsModuleCache: true },
    testTimeout: 120_000,
    hookTimeout: 60_000,
    coverage: {
      include: [
        "index.ts",
        "{protocol,layout,render,host,engine,client,kit,conformance,inspector,cli,platform}/**/*.ts",
      ],
      // The page runs in a browser, where its own test drives it.
      exclude: ["inspector/page/**", "**/*.d.ts"],
      thresholds: { lines: 90 },
      reporter: ["text-summary", "json-summary", "html"],
    },
  },
});
