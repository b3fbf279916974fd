import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  // The examples import the package by name, as a user's tests do.
  resolve: { alias: [{ find: /^understudy$/, replacement: fileURLToPath(new URL("index.ts", import.meta.url)) }] },
  test: {
    include: ["test/**/*.test.ts", "examples/**/*.test.ts"],
    testTimeout: 60_000,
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
