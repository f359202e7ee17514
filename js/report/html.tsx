import { renderToString } from "preact-render-to-string";
import type { Result } from "../api/types.js";
import { outline } from "./outline.js";
import reportStyles from "./view/report.css";
import { ReportView } from "./view/report-view.js";
import themeStyles from "./view/theme.css";

const PAGE_STYLES =
  ":root{color-scheme:light dark}body{margin:0}.saved{max-width:62rem;margin:auto;padding:1.5rem 1rem}";

/** One printable file, with no script and nothing to fetch. */
export function toHtml(result: Result): string {
  const page = (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>{`shadowgate: ${outline(result).headline}`}</title>
        <style dangerouslySetInnerHTML={{ __html: themeStyles + reportStyles + PAGE_STYLES }} />
      </head>
      <body class="shadowgate">
        <main class="saved">
          <h1 class="eyebrow">shadowgate report</h1>
          <ReportView result={result} isSaved />
        </main>
      </body>
    </html>
  );
  return `<!doctype html>\n${renderToString(page)}\n`;
}
