import type { Library } from "../library.ts";
import type { Budget } from "../limits.ts";
import type { Report } from "../problem.ts";
import type { Viewport } from "../style/style.ts";

/** What every part of styling is handed. It holds for as long as the viewport and the stylesheets stay the same. */
export interface StyleContext {
  readonly library: Library;
  readonly viewport: Viewport;
  readonly budget: Budget;
  readonly report: Report;
}
