import { scaleLinear } from "d3-scale";
import type { Charts } from "../../api/types.js";
import { formatNumber } from "../outline.js";
import { Card } from "./parts.js";
import { Plot, Series, X_RANGE, Y_RANGE } from "./plots.js";

export function TimelinePlot({ timeline, margin }: { timeline: NonNullable<Charts["timeline"]>; margin: number }) {
  const { points, is_date: isDate } = timeline;
  const times = points.map((point) => point.time);
  const [first, last] = [Math.min(...times), Math.max(...times)];
  const x = scaleLinear([first, last], X_RANGE);
  const marks = [0, -margin, ...points.flatMap((point) => [point.ci_low, point.ci_high])];
  const y = scaleLinear([Math.min(...marks), Math.max(...marks)], Y_RANGE).nice(4);
  const format = (time: number) => {
    if (!isDate) return formatNumber(time);
    const date = new Date(time * 1000).toISOString();
    return last - first > 2 * 86_400 ? date.slice(0, 10) : date.slice(5, 16).replace("T", " ");
  };
  const band = [
    ...points.map((point) => [x(point.time), y(point.ci_high)]),
    ...points.map((point) => [x(point.time), y(point.ci_low)]).reverse(),
  ];
  return (
    <Card
      title="As the log grew"
      caption="The change, and the band that holds it at every look. A pass needs the band above the dashed line."
    >
      <Plot
        x={{
          scale: x,
          title: isDate ? "Time (UTC)" : "Time",
          ticks: [0.12, 0.5, 0.88].map((share) => first + share * (last - first)),
          format,
        }}
        y={{ scale: y, title: "Change" }}
        description="The change and its band over time"
      >
        <polygon class="band shadow" points={band.join(" ")} />
        <line class="limit" x1={x(first)} x2={x(last)} y1={y(-margin)} y2={y(-margin)} />
        <Series model="shadow" points={points.map((point) => [x(point.time), y(point.delta)])} />
      </Plot>
    </Card>
  );
}
