export { writeOutput } from "../../platform/outputs.ts";
