export { toHtml } from "./report/html.js";
export { toJson } from "./report/json.js";
export { toJUnit } from "./report/junit.js";
export { toMarkdown } from "./report/markdown.js";
export { type TextOptions, toText } from "./report/text.js";
