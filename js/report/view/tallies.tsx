import type { Finding, Report } from "../../api/types.js";
import { formatCount, formatNumber, formatPercent, inert, rowLosses } from "../outline.js";
import { Badge, Bars, Card, Legend, MODELS, percent } from "./parts.js";

export function Churn({ finding }: { finding: Finding }) {
  const { fixes = 0, breaks = 0, both_right: right = 0, both_wrong: wrong = 0 } = finding.values;
  const labelled = fixes + breaks + right + wrong;
  if (labelled === 0) return null;
  const bar = (label: string, count: number, tone: string) => ({
    label,
    count,
    tone,
    text: `${formatCount(count)} (${formatPercent(count / labelled, 2)})`,
  });
  return (
    <Card
      title="Fixes and breaks"
      caption={`Requests that only one model gets right. Both get ${formatCount(right)} right and ${formatCount(wrong)} wrong.`}
    >
      <Bars bars={[bar("Fixed by the shadow", fixes, "pass"), bar("Broken by the shadow", breaks, "block")]} />
    </Card>
  );
}

export function RowAccount({ report, caption }: { report: Report; caption: string }) {
  const { data } = report;
  const bar = (label: string, count: number, tone: string) => ({ label, count, tone, text: formatCount(count) });
  const bars = [
    bar("In production's log", data.production_rows, "production"),
    bar("In the shadow's log", data.shadow_rows, "shadow"),
    bar("Paired", data.paired, "pass"),
    bar("Labelled", data.labelled, "pass"),
    ...rowLosses(report).map(([words, count]) => bar(words.charAt(0).toUpperCase() + words.slice(1), count, "review")),
  ];
  return (
    <Card title="Where every row went" caption={caption}>
      <Bars bars={bars} />
    </Card>
  );
}

const MOST_GROUPS = 24;

export function GroupRates({ finding }: { finding: Finding }) {
  const all = Object.entries(finding.values.groups ?? {}).filter(([, group]) => group.in_gap);
  const ranked = [...all].sort(([, a], [, b]) => (a.shadow ?? 0) - (b.shadow ?? 0));
  const groups =
    all.length > MOST_GROUPS ? [...ranked.slice(0, MOST_GROUPS / 2), ...ranked.slice(-MOST_GROUPS / 2)] : all;
  if (groups.length < 2) return null;
  const values = groups.flatMap(([, group]) => MODELS.map((model) => group[model] ?? 0));
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const x = (value: number | null) => percent(0.05 + (0.9 * ((value ?? 0) - low)) / (high - low || 1));
  const left = Object.keys(finding.values.groups ?? {}).length - groups.length;
  return (
    <Card
      title={inert(finding.summary.title)}
      caption={left > 0 ? `${left} small or middling group${left === 1 ? " is" : "s are"} not shown.` : undefined}
    >
      <div class="figures">
        <Legend as="dots" />
        <Badge finding={finding} />
      </div>
      <dl class="bars">
        {groups.map(([name, { production, shadow }]) => (
          <div key={name}>
            <dt>{inert(name)}</dt>
            <dd>
              <svg width="100%" height="16" aria-hidden="true">
                <line class="grid" x2="100%" y1="8" y2="8" />
                <circle class="dot production" cx={x(production)} cy="8" r="6" />
                <circle class="dot shadow" cx={x(shadow)} cy="8" r="4" />
              </svg>
              <span>
                {formatNumber(production ?? 0, 3)} → {formatNumber(shadow ?? 0, 3)}
              </span>
            </dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
