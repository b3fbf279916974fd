#!/usr/bin/env node
import { main } from "../program.ts";

await main(["ui-preview", ...process.argv.slice(2)]);
