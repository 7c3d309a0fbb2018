// css-tree's small entry points load in a tenth of the time of the whole, but have no types of their own.
declare module "css-tree/tokenizer" {
  export { tokenize, tokenTypes } from "css-tree";
}
declare module "css-tree/utils" {
  export { string, url } from "css-tree";
}
