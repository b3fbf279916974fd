#!/usr/bin/env node
import { launch } from "./launch.ts";

await launch(["ui-preview", ...process.argv.slice(2)]);
