export interface Flag {
  usage: string;
  setting: string;
  isRepeatable?: boolean;
}

const ROLES = [
  "id",
  "prediction",
  "score",
  "actual",
  "grade",
  "latency",
  "cost",
  "error",
  "weight",
  "count",
  "cluster",
  "time",
  "model",
];

/** The command's flags that stand for settings. The core's schema gives each its description, choices and default. */
export const FLAG_GROUPS: Record<string, Flag[]> = {
  "Criteria (plain thresholds):": [
    { usage: "--min-accuracy-gain <gain>", setting: "criteria.min_accuracy_gain" },
    { usage: "--max-latency-p95 <time>", setting: "criteria.max_latency_p95" },
    { usage: "--min-agreement-rate <share>", setting: "criteria.min_agreement_rate" },
  ],
  "Comparison (runs unless --min-accuracy-gain is given):": [
    { usage: "--metric <name>", setting: "comparison.metric" },
    { usage: "--margin <size>", setting: "comparison.margin" },
    { usage: "--require <outcome>", setting: "comparison.require" },
    { usage: "--guardrail <metric>", setting: "comparison.guardrails", isRepeatable: true },
    { usage: "--segment <field>", setting: "columns.segments", isRepeatable: true },
    { usage: "--protected <field>", setting: "columns.protected", isRepeatable: true },
    { usage: "--feature <field>", setting: "columns.features", isRepeatable: true },
    { usage: "--sequential", setting: "comparison.sequential" },
  ],
  "Fields:": [
    { usage: "--production <name>", setting: "production.name" },
    { usage: "--shadow <name>", setting: "shadow.name" },
    ...["production", "shadow"].flatMap((model) => [
      { usage: `--${model}-score <field>`, setting: `${model}.columns.score` },
      { usage: `--${model}-threshold <score>`, setting: `${model}.threshold` },
    ]),
    ...ROLES.map((role) => ({
      usage: `--${role}-col <field>`,
      setting: `columns.${role}`,
      isRepeatable: role === "id" || role === "cluster",
    })),
    { usage: "--positive-label <label>", setting: "positive_label" },
    { usage: "--task <task>", setting: "task" },
    { usage: "--duplicates <rule>", setting: "data.duplicates" },
    { usage: "--encoding <name>", setting: "data.encoding" },
  ],
};
