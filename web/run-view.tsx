import type { RenderableProps } from "preact";
import { useState } from "preact/hooks";
import type { Advice, Which } from "../js/api/types.js";
import type { Outcome } from "../js/engine/judge.js";
import { describeProgress, inert } from "../js/report/outline.js";
import { ReportView } from "../js/report/view/report-view.js";
import { toHtml, toJson, toJUnit, toMarkdown } from "../js/report.js";
import { download } from "./download.js";
import { FaultMessage } from "./fault-message.js";
import { RowsView } from "./rows-view.js";
import { SmallButton } from "./small-button.js";
import type { Run } from "./use-run.js";

const DOWNLOADS: [label: string, extension: string, render: (outcome: Outcome) => string][] = [
  ["HTML", "html", ({ shown }) => toHtml(shown)],
  ["JSON", "json", ({ result }) => toJson(result)],
  ["Markdown", "md", ({ shown }) => toMarkdown(shown)],
  ["JUnit", "xml", ({ shown }) => toJUnit(shown)],
];

type OutcomeProps = Pick<Run, "request"> & { outcome: Outcome };

export function OutcomeView({ outcome, request, children }: RenderableProps<OutcomeProps>) {
  const [which, setWhich] = useState<Which>();
  // A table of counts has no requests to list.
  const canList = request && !outcome.shown.report?.checks.some(({ values }) => values.table_rows !== undefined);
  const advise = ({ text, rows }: Advice) => (
    <>
      {inert(text)} {rows && canList && <SmallButton onClick={() => setWhich(rows)}>List the requests</SmallButton>}
    </>
  );
  return (
    <ReportView
      result={outcome.shown}
      advise={advise}
      details={canList && <RowsView request={request} which={which} onChoose={setWhich} />}
    >
      {children}
      <div class="downloads">
        <span class="caption">Save the report as</span>
        {DOWNLOADS.map(([label, extension, render]) => (
          <SmallButton
            key={label}
            aria-label={`Download ${label}`}
            onClick={() => download(`shadowgate-report.${extension}`, render(outcome))}
          >
            {label}
          </SmallButton>
        ))}
      </div>
    </ReportView>
  );
}

/** Progress, a fault or the verdict. `children` go under a verdict. */
export function RunView({ run, children }: RenderableProps<{ run: Run }>) {
  const { outcome, fault, progress } = run;
  return (
    <>
      <p class="unseen" role="status">
        {outcome?.shown.report?.headline}
      </p>
      {run.isBusy && (
        <div class="card busy">
          <p>{progress ? describeProgress(progress) : "Starting…"}</p>
          {progress?.fraction === undefined ? (
            <progress aria-label="Progress" key="unknown" />
          ) : (
            <progress aria-label="Progress" value={progress.fraction} />
          )}
          <button type="button" onClick={run.cancel}>
            Cancel
          </button>
        </div>
      )}
      {run.isCancelled && <p class="card">Cancelled, so there is no verdict.</p>}
      {fault && (
        <div class="card" role="alert">
          <h2>No verdict</h2>
          <FaultMessage fault={fault} />
        </div>
      )}
      {outcome && (
        <OutcomeView outcome={outcome} request={run.request}>
          {children}
        </OutcomeView>
      )}
    </>
  );
}
