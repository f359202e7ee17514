import type { Finding } from "../api/types.js";

type Category = NonNullable<Finding["category"]>;

// The findings of version 0.1.0 have none. This list never grows.
const BEFORE_CATEGORIES: Partial<Record<Category, string>> = {
  criteria: "min_accuracy_gain max_latency_p95 min_agreement_rate",
  quality: "challenger_performance",
  guardrails: "challenger_guardrails decision_quality",
  segments: "subgroup_regression discovered_segment",
  fairness: "fairness_delta",
  limits: "metric_limit fairness_limit target_leakage split_overlap feature_drift model_card pii",
  outlook: "label_free_bound",
};

export function inCategories(findings: Finding[], ...categories: Category[]): Finding[] {
  const names = categories.flatMap((category) => BEFORE_CATEGORIES[category]?.split(" ") ?? []);
  return findings.filter(({ category, name }) => (category ? categories.includes(category) : names.includes(name)));
}
