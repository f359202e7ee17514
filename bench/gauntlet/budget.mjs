// Shadows that are exactly as good as production, in logs that give the checks many places to look for harm.
import { exposure, features, protectedField, segment, timestamps, users } from "./fields.mjs";
import { claimsHarm, objectionsTo } from "./judge.mjs";
import { failed } from "./logs.mjs";
import { amounts, classLabels, decisions, scores } from "./worlds.mjs";

const alike = { rows: 4000, noise: { production: 0.6, shadow: 0.6 } };

export const BUDGET = [
  {
    ...alike,
    name: "scores, with 60 segments, two protected fields, features and time",
    world: scores(),
    fields: [
      segment("shop", 60, 2),
      protectedField("sex", 2),
      protectedField("origin", 5, 2),
      features(6),
      timestamps(30),
    ],
  },
  {
    ...alike,
    name: "scores, where each model fails 0.2% of requests",
    world: scores(),
    fields: [segment("shop", 10)],
    both: ({ random }) => random.chance(0.002) && failed(5),
  },
  {
    ...alike,
    name: "100 classes, with segments",
    world: classLabels({ count: 100, skew: 2 }),
    fields: [segment("language", 12, 2)],
  },
  {
    ...alike,
    name: "skewed amounts, with weights, segments and time",
    world: amounts({ spread: 0.8, luck: 0.5 }),
    fields: [exposure(0.8), segment("region", 20, 2), protectedField("sex", 2), timestamps(30)],
  },
  {
    ...alike,
    name: "decisions, clustered by user, with segments and time",
    world: decisions(),
    noiseSharedBy: "user",
    fields: [users(200, 2), segment("shop", 20), protectedField("sex", 2), timestamps(30)],
  },
];

/** For each log that got a finding of harm, the checks that made one. */
export async function falseAlarms(scenario, logs) {
  const alarms = [];
  for (let seed = 1; seed <= logs; seed++) {
    const harms = (await objectionsTo(scenario, seed)).filter(claimsHarm);
    if (harms.length > 0) alarms.push(new Set(harms.map(({ name, flag }) => `${name}.${flag}`)));
  }
  return alarms;
}
