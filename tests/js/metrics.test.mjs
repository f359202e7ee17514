import { readJson, testCases } from "../support/cases.mjs";
import { counted, rows } from "../support/requests.mjs";

const reference = readJson("../fixtures/metrics.json");

function requestFor({ actual, weight, roles }, policy) {
  const answers = (model) => Object.fromEntries(Object.entries(roles).map(([role, models]) => [role, models[model]]));
  return { production_log: rows({ ...answers(0), actual, weight }), shadow_log: rows(answers(1)), ...policy };
}

const cases = {};
for (const [task, data] of Object.entries(reference.tasks)) {
  for (const kind of ["plain", "weighted"]) {
    const policy = {
      columns: kind === "weighted" ? { weight: "weight" } : {},
      comparison: { guardrails: Object.keys(data[kind]), resamples: 100 },
    };
    const values = Object.entries(data[kind]).map(([metric, [production, shadow]]) => [
      `challenger_guardrails[${metric}]`,
      { values: { production, shadow } },
    ]);
    cases[`${task} metrics, ${kind}, are scikit-learn's`] = [
      requestFor(data, policy),
      { task, ...Object.fromEntries(values) },
    ];
  }
}

const { binary } = reference.tasks;
testCases({
  ...cases,
  "DeLong's p-value": [
    requestFor(binary),
    { "challenger_performance[roc_auc]": { values: { p_value: binary.delong_p } } },
  ],
  "Tango's interval and McNemar's p-value": [
    requestFor(binary, { comparison: { metric: "accuracy" } }),
    {
      challenger_performance: {
        values: { method: "tango", ci_low: binary.tango[0], ci_high: binary.tango[1], p_value: binary.mcnemar_p },
      },
    },
  ],
  // Of 12 changes, 3 or fewer fall one way in 1 + 12 + 66 + 220 of the 2^12 equally likely cases.
  "McNemar's p-value for 9 fixes and 3 breaks is the two-sided binomial's": [
    counted(["1,0,1,9", "0,0,1,3", "1,1,1,20", "0,0,0,20", "1,0,0,5"]),
    { challenger_performance: { values: { method: "tango", p_value: (2 * (1 + 12 + 66 + 220)) / 2 ** 12 } } },
  ],
});
