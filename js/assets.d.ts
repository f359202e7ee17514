// Files that scripts/bundle.mjs imports as text.

declare module "*.css" {
  const minified: string;
  export default minified;
}

declare module "*.py" {
  const source: string;
  export default source;
}

declare module "*.txt" {
  const text: string;
  export default text;
}
