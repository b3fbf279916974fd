import { figure, startTable } from "./table.ts";

/** A piece of work that grows with one number. */
export interface Workload {
  /** Says the interface, and what the number counts. */
  readonly label: string;
  readonly size: number;
  /** In milliseconds. */
  measure(size: number): Promise<number>;
}

const MOST_GROWTH = 12;

/** Times each at its size and at a tenth of that. */
export async function timeWorkloads(workloads: readonly Workload[]): Promise<void> {
  const printRow = startTable("Other work", [
    "Interface: what N counts, and the work",
    "N",
    "ms at N/10",
    "ms at N",
    "Growth",
  ]);
  for (const { label, size, measure } of workloads) {
    const small = await measure(size / 10);
    const large = await measure(size);
    printRow([
      label,
      size.toLocaleString("en"),
      figure(small),
      figure(large),
      figure(large / small) + (large / small > MOST_GROWTH ? ", OVER 12" : ""),
    ]);
  }
}
