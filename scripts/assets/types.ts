// Writes the library's types as one file, with only what the public API can reach.
import { execSync } from "node:child_process";
import { rmSync } from "node:fs";
import { isAbsolute, relative } from "node:path";
import { type Plugin, rollup } from "rollup";
import { dts } from "rollup-plugin-dts";
import ts from "typescript";
import manifest from "../../package.json" with { type: "json" };

const DECLARATIONS = ".cache/types";

/** Users construct and extend only the clients and the errors. Every other class is handed to them. */
const CONSTRUCTED_BY_USERS = /^(client|platform)[\\/]/;

/** Drops the constructors and the protected and static members of the other classes, which would bring in all of their insides. */
const onlyPublicMembers: Plugin = {
  name: "only-public-members",
  transform(code, path) {
    if (CONSTRUCTED_BY_USERS.test(relative(DECLARATIONS, path))) return undefined;
    const { statements } = ts.createSourceFile(path, code, ts.ScriptTarget.Latest, true);
    const members = statements.filter(ts.isClassDeclaration).flatMap((each) => [...each.members]);
    const isHidden = (member: ts.ClassElement) =>
      ts.isConstructorDeclaration(member) ||
      ts.getCombinedModifierFlags(member) & (ts.ModifierFlags.Protected | ts.ModifierFlags.Static);
    return members.filter(isHidden).reduceRight((text, { pos, end }) => text.slice(0, pos) + text.slice(end), code);
  },
};

for (const folder of [DECLARATIONS, "dist/types"]) rmSync(folder, { recursive: true, force: true });
// The `tsc` script runs TypeScript 7, which is ten times quicker. Version 6 is installed too, for the tools that use its API.
execSync(`npm run -s tsc -- -p tsconfig.types.json --outDir ${DECLARATIONS}`, { stdio: "inherit" });
const bundle = await rollup({
  input: `${DECLARATIONS}/index.d.ts`,
  plugins: [onlyPublicMembers, dts()],
  external: (name) => !name.startsWith(".") && !isAbsolute(name),
  treeshake: { moduleSideEffects: false },
});
const [{ imports }] = (await bundle.write({ file: "dist/types/index.d.ts" })).output;
const missing = imports.filter((name) => !name.startsWith("node:") && !Object.hasOwn(manifest.dependencies, name));
if (missing.length > 0) throw new Error(`the public types need ${missing.join(", ")}, which users do not install`);
