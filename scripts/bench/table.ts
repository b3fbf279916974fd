/** Three significant digits, or a whole number. */
export function figure(value: number | undefined): string {
  if (value === undefined || Number.isNaN(value)) return "-";
  return value >= 100 ? value.toFixed(0) : value.toPrecision(3);
}

/** Prints a Markdown table a row at a time, so that a long run shows its progress. */
export function startTable(title: string, headings: readonly string[]): (cells: readonly string[]) => void {
  const printRow = (cells: readonly string[]): void => console.log(`| ${cells.join(" | ")} |`);
  console.log(`\n## ${title}\n`);
  printRow(headings);
  printRow(headings.map((_, index) => (index === 0 ? "---" : "---:")));
  return printRow;
}
