// css-tree's main entry loads JSON at run time and cannot be bundled, and its types do not cover this smaller entry.
declare module "css-tree/tokenizer" {
  export function tokenize(text: string, onToken: (type: number, start: number, end: number) => void): void;
  export const tokenTypes: Record<
    "AtKeyword" | "LeftCurlyBracket" | "RightCurlyBracket" | "Semicolon" | "WhiteSpace",
    number
  >;
}
