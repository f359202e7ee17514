import type { ComponentChildren } from "preact";
import type { Advice, Finding, Report, Result } from "../../api/types.js";
import { inCommandTerms } from "../advice.js";
import { inCategories } from "../categories.js";
import { inert, type Outline, outline, STATUS_STANDINGS, STATUS_WORDS } from "../outline.js";
import { Forest, MainInterval } from "./intervals.js";
import { Limits } from "./limits.js";
import { Badge, Card, Icon } from "./parts.js";
import { CalibrationPlot, DislocationPlot, LatencyPlot, RocPlot } from "./plots.js";
import { Churn, GroupRates, RowAccount } from "./tallies.js";
import { TimelinePlot } from "./timeline.js";

const MOST_REASONS = 6;

function Verdict({ status, headline, reasons, report }: Outline & { report?: Report }) {
  const [production, shadow] = [report?.policy.production?.name, report?.policy.shadow?.name];
  const rest = reasons.length - MOST_REASONS;
  return (
    <section class={`verdict ${STATUS_STANDINGS[status]}`}>
      <Icon standing={STATUS_STANDINGS[status]} />
      <div class="headline">
        <p class="eyebrow">
          {STATUS_WORDS[status]}
          {production !== undefined && shadow !== undefined && (
            <span> · {inert(`${shadow} against ${production}`)}</span>
          )}
        </p>
        <h2>{headline}</h2>
      </div>
      {reasons.length > 0 && (
        <ul>
          {reasons.slice(0, MOST_REASONS).map((finding) => (
            <li key={finding.name + finding.subject}>
              <Badge finding={finding} />
              <span>{inert(finding.detail)}</span>
            </li>
          ))}
          {report?.champion_gate?.status === "BLOCKED" && <li>{report.champion_gate.headline}</li>}
          {rest > 0 && <li>And {rest} more, under “Every check”.</li>}
        </ul>
      )}
    </section>
  );
}

function Pictures({ report, rows }: { report: Report; rows: string }) {
  const { charts, policy, checks } = report;
  const [main] = inCategories(checks, "quality");
  const gapRule = inCategories(checks, "fairness").some(
    ({ flag, values }) => flag === "OK" && values.outcome === "uncertain",
  )
    ? " A gap may reach into the shaded zone and pass, if no widening is shown and a gross one is ruled out."
    : "";
  const churn = checks.find((finding) => finding.values.breaks !== undefined);
  const dislocation = checks.find((finding) => finding.values.share_up !== undefined);
  return (
    <>
      {main && <MainInterval finding={main} settings={policy.comparison || {}} />}
      <Forest
        sharesScale
        title="Who would be worse off?"
        caption={`The change in ${main?.summary.title} for each segment. The intervals are widened for the number of segments.`}
        checks={inCategories(checks, "segments")}
      />
      <Forest
        title="What else must hold?"
        caption={`Guardrails, the quality of the decisions, and gaps between groups, each on its own scale.${gapRule}`}
        checks={inCategories(checks, "guardrails", "fairness")}
      />
      <Limits report={report} />
      <div class="cards">
        {charts.timeline && <TimelinePlot timeline={charts.timeline} margin={main?.values.margin ?? 0} />}
        {charts.roc && <RocPlot roc={charts.roc} />}
        {charts.calibration && <CalibrationPlot calibration={charts.calibration} />}
        {charts.dislocation && <DislocationPlot dislocation={charts.dislocation} detail={dislocation?.detail ?? ""} />}
        {charts.latency && <LatencyPlot latency={charts.latency} />}
        {churn && <Churn finding={churn} />}
        {inCategories(checks, "fairness").map((finding) => (
          <GroupRates key={finding.subject} finding={finding} />
        ))}
        <RowAccount report={report} caption={rows} />
      </div>
    </>
  );
}

function FindingList({ checks }: { checks: Finding[] }) {
  return (
    <ul class="checks">
      {checks.map((finding) => (
        <li key={finding.name + finding.subject}>
          <Badge finding={finding} />
          <strong>{inert(finding.summary.title)}</strong>
          <span class="number">
            {finding.summary.value}
            {finding.summary.limit && <span class="caption"> · needs {finding.summary.limit}</span>}
          </span>
          <p class="caption">{inert(finding.detail)}</p>
        </li>
      ))}
    </ul>
  );
}

function Sentences({ title, texts }: { title: string; texts: ComponentChildren[] }) {
  if (texts.length === 0) return null;
  return (
    <Card title={title}>
      <ul class="plain">
        {texts.map((text, index) => (
          <li key={index}>{text}</li>
        ))}
      </ul>
    </Card>
  );
}

interface ReportProps {
  result: Result;
  /** Nothing is folded away, so that all of it prints. */
  isSaved?: boolean;
  /** Shown under the verdict. */
  children?: ComponentChildren;
  /** Shown under the pictures. */
  details?: ComponentChildren;
  /** Puts advice in the terms of what shows the report. By default those are the command's. */
  advise?: (advice: Advice) => ComponentChildren;
}

export function ReportView({
  result,
  isSaved,
  children,
  details,
  advise = (advice) => inert(inCommandTerms(advice)),
}: ReportProps) {
  const { report } = result;
  const view = outline(result);
  return (
    <div class="report">
      <Verdict {...view} report={report} />
      <Sentences title="What next" texts={view.next.map(advise)} />
      {children}
      {view.metrics.length > 0 && (
        <dl class="metrics">
          {view.metrics.map(({ title, value }) => (
            <div key={title}>
              <dt>{title}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
      {report && (
        <>
          <Pictures report={report} rows={view.rows} />
          {details}
          <Card title="Every check" caption={view.legend}>
            <FindingList checks={view.checks} />
          </Card>
          {view.notChecked.length > 0 && (
            <Card title="Not checked">
              <ul class="plain">
                {view.notChecked.map((finding) => (
                  <li key={finding.name + finding.subject}>
                    <strong>{inert(finding.summary.title)}.</strong>{" "}
                    <span class="caption">
                      {inert(finding.detail)} {finding.advice && advise(finding.advice)}
                    </span>
                  </li>
                ))}
              </ul>
            </Card>
          )}
          <Sentences title="Record" texts={view.provenance.map(inert)} />
          <details class="card" open={isSaved}>
            <summary>The policy as applied</summary>
            <pre>{JSON.stringify(report.policy, null, 2).split("\n").map(inert).join("\n")}</pre>
          </details>
        </>
      )}
    </div>
  );
}
