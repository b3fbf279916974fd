#!/usr/bin/env node
import { runProgram } from "../program.ts";

await runProgram(["ui-preview", ...process.argv.slice(2)]);
