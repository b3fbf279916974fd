// css-tree's main entry loads JSON at run time and cannot be bundled; its types do not cover the parser's own entry.
declare module "css-tree/parser" {
  export { parse as default } from "css-tree";
}
