import { type ScaleContinuousNumeric, scaleLinear, scaleLog } from "d3-scale";
import type { RenderableProps } from "preact";
import type { Charts, ModelKey } from "../../api/types.js";
import { formatNumber, formatPercent } from "../outline.js";
import { Card, Legend, MODEL_NAMES, MODELS } from "./parts.js";

type Chart<Name extends keyof Charts> = NonNullable<Charts[Name]>;
type Scale = ScaleContinuousNumeric<number, number>;

const WIDTH = 360;
const HEIGHT = 240;
export const X_RANGE = [52, WIDTH - 16];
export const Y_RANGE = [HEIGHT - 42, 10];

interface Axis {
  scale: Scale;
  title: string;
  ticks?: number[];
  format?: (tick: number) => string;
}

export function Plot({ x, y, description, children }: RenderableProps<{ x: Axis; y: Axis; description: string }>) {
  const [left, right] = X_RANGE;
  return (
    <svg class="plot" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={description}>
      {(y.ticks ?? y.scale.ticks(4)).map((tick) => (
        <g key={tick}>
          <line class="grid" x1={left} x2={right} y1={y.scale(tick)} y2={y.scale(tick)} />
          <text x="46" y={y.scale(tick) + 4} text-anchor="end">
            {(y.format ?? formatNumber)(tick)}
          </text>
        </g>
      ))}
      {(x.ticks ?? x.scale.ticks(5)).map((tick) => (
        <text key={tick} x={x.scale(tick)} y={HEIGHT - 25} text-anchor="middle">
          {(x.format ?? formatNumber)(tick)}
        </text>
      ))}
      <text x={(WIDTH + 36) / 2} y={HEIGHT - 5} text-anchor="middle">
        {x.title}
      </text>
      <text transform={`translate(10 ${(HEIGHT - 32) / 2}) rotate(-90)`} text-anchor="middle">
        {y.title}
      </text>
      {children}
    </svg>
  );
}

export function Series({ model, points }: { model: ModelKey; points: number[][] }) {
  return (
    <polyline
      class={`series ${model}`}
      points={points.map((point) => point.map((value) => value.toFixed(1))).join(" ")}
    />
  );
}

const unitX = scaleLinear([0, 1], X_RANGE);
const unitY = scaleLinear([0, 1], Y_RANGE);

function Diagonal() {
  return <line class="zero" x1={unitX(0)} y1={unitY(0)} x2={unitX(1)} y2={unitY(1)} />;
}

export function RocPlot({ roc }: { roc: Chart<"roc"> }) {
  return (
    <Card title="Ranking" caption="ROC curves. The higher curve finds more positives for the same false alarms.">
      <Legend as="lines" />
      <Plot
        x={{ scale: unitX, title: "False positive rate" }}
        y={{ scale: unitY, title: "True positive rate" }}
        description="The ROC curves of both models"
      >
        <Diagonal />
        {MODELS.map((model) => (
          <Series key={model} model={model} points={roc[model].map(([x, y]) => [unitX(x), unitY(y)])} />
        ))}
      </Plot>
    </Card>
  );
}

export function CalibrationPlot({ calibration }: { calibration: Chart<"calibration"> }) {
  return (
    <Card
      title="Calibration"
      caption="On the diagonal, a score of 0.7 comes true 70% of the time. Larger dots hold more requests."
    >
      <Legend as="lines" />
      <Plot
        x={{ scale: unitX, title: "Score" }}
        y={{ scale: unitY, title: "Share that came true" }}
        description="The calibration curves of both models"
      >
        <Diagonal />
        {MODELS.map((model) => (
          <g key={model}>
            <Series model={model} points={calibration[model].map((bin) => [unitX(bin.score), unitY(bin.outcome)])} />
            {calibration[model].map((bin) => (
              <circle
                key={bin.score}
                class={`dot ${model}`}
                cx={unitX(bin.score)}
                cy={unitY(bin.outcome)}
                r={1.5 + 6 * Math.sqrt(bin.share)}
              />
            ))}
          </g>
        ))}
      </Plot>
    </Card>
  );
}

/** Round numbers that are far enough apart to read. */
function logTicks(scale: Scale): number[] {
  const roundness = (tick: number) =>
    /^1(?!\.)/.test(tick.toExponential()) ? 0 : /^[25](?!\.)/.test(tick.toExponential()) ? 1 : 2;
  const ticks: number[] = [];
  for (const tick of scale.ticks(20).sort((a, b) => roundness(a) - roundness(b))) {
    if (ticks.every((other) => Math.abs(scale(other) - scale(tick)) > 42)) ticks.push(tick);
  }
  return ticks;
}

export function LatencyPlot({ latency }: { latency: Chart<"latency"> }) {
  const { edges, limit } = latency;
  const widths = edges.slice(1).map((edge, bar) => Math.log(edge / (edges[bar] ?? edge)));
  const usualWidth = widths.reduce((sum, width) => sum + width, 0) / widths.length;
  // The bars differ in width, so it is their areas that stand for the shares.
  const heights = (shares: number[]) => shares.map((share, bar) => (share * usualWidth) / (widths[bar] ?? 1));
  const series = MODELS.flatMap((model) =>
    latency[model] ? [{ model, p95: latency[model].p95, shares: heights(latency[model].shares) }] : [],
  );
  const marks = [...edges, limit ?? 0].filter((mark) => mark > 0);
  const x = scaleLog([Math.min(...marks) / 1.1, Math.max(...marks) * 1.1], X_RANGE).clamp(true);
  const y = scaleLinear([0, Math.max(...series.flatMap(({ shares }) => shares)) * 1.4], Y_RANGE);
  const marker = (value: number, row: number, style: string, text: string) => {
    const place = x(Math.max(value, Number.MIN_VALUE));
    const isRight = place > WIDTH / 2;
    return (
      <g key={style}>
        <line class={style} x1={place} x2={place} y1={8 + 14 * row} y2={y(0)} />
        <text class="label" x={place + (isRight ? -5 : 5)} y={18 + 14 * row} text-anchor={isRight ? "end" : "start"}>
          {text} {formatNumber(value)}
        </text>
      </g>
    );
  };
  const summary = series.map(({ model, p95 }) => `${MODEL_NAMES[model]} P95 ${formatNumber(p95)}`).join(", ");
  return (
    <Card title="Latency" caption="How long requests take, with the time that 95% of them stay within.">
      <Legend as="lines" models={series.map(({ model }) => model)} />
      <Plot
        x={{ scale: x, title: "Latency (log scale)", ticks: logTicks(x) }}
        y={{ scale: y, title: "Requests", format: formatPercent }}
        description={`Latency distributions. ${summary}${limit === null ? "" : `, limit ${formatNumber(limit)}`}`}
      >
        {series.map(({ model, shares }) => (
          <Series
            key={model}
            model={model}
            points={edges.flatMap((edge, bar) =>
              [shares[bar - 1], shares[bar]].map((share) => [x(edge), y(share ?? 0)]),
            )}
          />
        ))}
        {[
          ...series.map(({ model, p95 }) => ({
            value: p95,
            style: `marker ${model}`,
            text: `${MODEL_NAMES[model]} P95`,
          })),
          ...(limit === null ? [] : [{ value: limit, style: "limit", text: "Limit" }]),
        ]
          // The outermost label goes on top, so that no line crosses a label.
          .sort((a, b) => Math.abs(x(b.value) - WIDTH / 2) - Math.abs(x(a.value) - WIDTH / 2))
          .map(({ value, style, text }, row) => marker(value, row, style, text))}
      </Plot>
    </Card>
  );
}

export function DislocationPlot({ dislocation, detail }: { dislocation: Chart<"dislocation">; detail: string }) {
  const { move, bars } = dislocation;
  const reach = (bars.at(-1)?.from ?? move) * 1.1;
  const x = scaleLinear([-reach, reach], X_RANGE);
  const y = scaleLinear([0, Math.max(...bars.map((bar) => bar.share))], Y_RANGE).nice(4);
  const format = (tick: number) => `${tick > 0 ? "+" : ""}${formatPercent(tick)}`;
  return (
    <Card title="How far predictions move" caption={detail}>
      <Plot
        x={{
          scale: x,
          title: "Change from production (outer bars: all beyond)",
          ticks: [-2, -1, 0, 1, 2].map((step) => step * move),
          format,
        }}
        y={{ scale: y, title: "Share", format: formatPercent }}
        description="A histogram of the changes in the prediction"
      >
        {bars.map(({ from, to, share }) => (
          <rect
            key={from}
            class={`fill ${from !== null && from >= move * 0.999 ? "review" : "shadow"}`}
            x={x(from ?? -reach) + 0.5}
            width={x(to ?? reach) - x(from ?? -reach) - 1}
            y={y(share)}
            height={y(0) - y(share)}
          />
        ))}
        <line class="limit" x1={x(move)} x2={x(move)} y1={Y_RANGE[1]} y2={y(0)} />
        <text class="label" x={x(move) + 5} y="22">
          Large rise
        </text>
      </Plot>
    </Card>
  );
}
