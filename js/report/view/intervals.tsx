import { scaleLinear } from "d3-scale";
import type { Comparison, Finding } from "../../api/types.js";
import { formatNumber, inert, standingOf } from "../outline.js";
import { Badge, Card, percent } from "./parts.js";

type Domain = [low: number, high: number];

const MOST_ROWS = 40;

function signed(value: number): string {
  return `${value > 0 ? "+" : ""}${formatNumber(value, 3)}`;
}

function marksOf({ values }: Finding): number[] {
  return [values.delta, values.ci_low, values.ci_high, -(values.margin ?? 0)].filter(
    (mark) => typeof mark === "number",
  );
}

/** Room for zero, the margins and the intervals, except the few that are far wider than the rest. */
function domainOf(checks: Finding[]): Domain {
  const reachOf = (finding: Finding) => Math.max(...marksOf(finding).map(Math.abs));
  const reaches = checks.map(reachOf).sort((a, b) => a - b);
  const farthest = 4 * (reaches[reaches.length >> 1] ?? 0);
  const marks = checks.flatMap((finding) =>
    reachOf(finding) <= farthest || finding.effect !== "none" ? marksOf(finding) : [],
  );
  const [low, high] = [Math.min(0, ...marks), Math.max(0, ...marks)];
  const padding = (high - low || 0.01) * 0.12;
  return [low - padding, high + padding];
}

/** For rows with scales of their own: each puts its limit at the same place. */
function domainAroundLimit(finding: Finding): Domain {
  const limit = -(finding.values.margin ?? 0);
  const reach =
    1.1 * Math.max(...[0, ...marksOf(finding)].map((mark) => (mark < limit ? 2 * (limit - mark) : mark - limit))) ||
    0.01;
  return [limit - reach / 2, limit + reach];
}

function Interval({ finding, domain, height }: { finding: Finding; domain: Domain; height: number }) {
  const scale = scaleLinear(domain, [0, 1]).clamp(true);
  const x = (value: number) => percent(scale(value));
  const { delta, ci_low: low, ci_high: high } = finding.values;
  const limit = -(finding.values.margin ?? 0);
  const middle = height / 2;
  const cap = (value: number) =>
    value > domain[0] &&
    value < domain[1] && <line class="whisker" x1={x(value)} x2={x(value)} y1={middle - 5} y2={middle + 5} />;
  return (
    <svg class={`interval ${standingOf(finding)}`} width="100%" height={height} aria-hidden="true">
      <rect class="harm" width={x(limit)} height={height} />
      <line class="limit" x1={x(limit)} x2={x(limit)} y2={height} />
      <line class="zero" x1={x(0)} x2={x(0)} y2={height} />
      {low != null && high != null && (
        <>
          <line class="whisker" x1={x(low)} x2={x(high)} y1={middle} y2={middle} />
          {cap(low)}
          {cap(high)}
        </>
      )}
      {delta != null && <circle class="estimate" cx={x(delta)} cy={middle} r={height > 40 ? 7 : 4.5} />}
    </svg>
  );
}

function Axis({ domain, ticks }: { domain: Domain; ticks: number }) {
  const scale = scaleLinear(domain, [0, 1]);
  const shown = scale.ticks(ticks).filter((tick) => scale(tick) > 0.05 && scale(tick) < 0.95);
  return (
    <svg class="axis" width="100%" height="20" aria-hidden="true">
      {shown.map((tick) => (
        <text key={tick} x={percent(scale(tick))} y="15" text-anchor="middle">
          {signed(tick)}
        </text>
      ))}
    </svg>
  );
}

export function MainInterval({ finding, settings }: { finding: Finding; settings: Comparison }) {
  const { confidence = 0, require: requirement, min_improvement: least = 0 } = settings;
  const { production, shadow, margin, ci_low: low } = finding.values;
  if (production == null || shadow == null) return null;
  const domain = domainOf([finding]);
  const bar =
    low == null
      ? "There are too few requests for an interval"
      : `The bar is its ${formatNumber(confidence * 100)}% interval`;
  return (
    <Card
      title="Is the shadow better?"
      caption={`The dot is the change. ${bar}. In the shaded zone the shadow is worse by more than the margin of ${formatNumber(margin ?? 0, 3)}. To pass, the whole bar must ${requirement === "superior" ? `lie above ${signed(least)}` : "stay out of it"}.`}
    >
      <p class="figures">
        <span>
          {finding.summary.title} <strong>{formatNumber(production)}</strong> → <strong>{formatNumber(shadow)}</strong>
        </span>
        <span>
          Change <strong>{finding.summary.value}</strong>
        </span>
        <Badge finding={finding} />
      </p>
      <Interval finding={finding} domain={domain} height={56} />
      <Axis domain={domain} ticks={4} />
      <p class="ends" aria-hidden="true">
        <span>← Shadow worse</span>
        <span>Shadow better →</span>
      </p>
    </Card>
  );
}

interface ForestProps {
  title: string;
  caption: string;
  checks: Finding[];
  /** For checks of one metric. */
  sharesScale?: boolean;
}

export function Forest({ title, caption, checks, sharesScale }: ForestProps) {
  const measured = checks.filter((finding) => finding.values.delta != null);
  if (measured.length === 0) return null;
  const worstFirst = (a: Finding, b: Finding) =>
    Number(b.effect !== "none") - Number(a.effect !== "none") || (a.values.delta ?? 0) - (b.values.delta ?? 0);
  const shown = measured.length > MOST_ROWS ? [...measured].sort(worstFirst).slice(0, MOST_ROWS) : measured;
  const shared = domainOf(shown);
  return (
    <Card
      title={title}
      caption={shown === measured ? caption : `${caption} These are the worst ${MOST_ROWS} of ${measured.length}.`}
    >
      <ul class="forest">
        {shown.map((finding) => (
          <li key={finding.summary.title}>
            <span class="name">{inert(finding.summary.title)}</span>
            <Interval finding={finding} domain={sharesScale ? shared : domainAroundLimit(finding)} height={32} />
            <span class="number">{finding.summary.value}</span>
            <Badge finding={finding} />
          </li>
        ))}
        {sharesScale && (
          <li aria-hidden="true">
            <Axis domain={shared} ticks={3} />
          </li>
        )}
      </ul>
    </Card>
  );
}
