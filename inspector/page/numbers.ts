/** At most two decimals. */
export const short = (value: number): string => String(Math.round(value * 100) / 100);

export const counted = (count: number): string => count.toLocaleString("en");
