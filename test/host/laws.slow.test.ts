import { describe } from "vitest";
import { DIALECT_NAMES } from "../../protocol/dialect-table.ts";
import { hostLaws } from "./laws.ts";

// The quick suite tries the latest dialect, which has the most features.
describe.each(DIALECT_NAMES.filter((name) => name !== "latest"))("the %s dialect", (dialect) => hostLaws(dialect));
