// Runs one scenario through the built package, and says whether the verdict is the right one.
import { evaluate, ShadowgateError } from "../../dist/index.js";
import { randomSource } from "../../tests/support/random.mjs";
import { requestOf } from "./logs.mjs";

/** Mixes in the name, so that scenarios in the same world do not share their luck. */
const seedOf = (name, seed) => [...name].reduce((hash, letter) => (31 * hash + letter.charCodeAt(0)) | 0, seed);

/** The findings that hold the shadow. A refused request is one, named by its error's code. */
export async function objectionsTo(scenario, seed) {
  try {
    const { report } = await evaluate(requestOf(scenario, randomSource(seedOf(scenario.name, seed))));
    return report.checks.filter(({ effect }) => effect !== "none");
  } catch (error) {
    if (!(error instanceof ShadowgateError)) throw error;
    return [{ name: "refusal", flag: error.code, detail: error.message }];
  }
}

export const claimsHarm = ({ flag }) => flag !== "UNCERTAIN";

/** A reason is a check, a flag, or `check.FLAG`. Mere doubt fits only if it is named in the last form. */
const fits = (finding, reason) =>
  reason === `${finding.name}.${finding.flag}` ||
  (claimsHarm(finding) && [finding.name, finding.flag].includes(reason));

const describe = (findings) => findings.map(({ name, flag, detail }) => `\n    ${name}.${flag}: ${detail}`).join("");

/** Nothing if the bad shadow is stopped for a fitting reason, and otherwise what happened. */
export async function missOfBad(scenario, seed) {
  const objections = await objectionsTo(scenario, seed);
  if (objections.some((finding) => scenario.stoppedBy.some((reason) => fits(finding, reason)))) return undefined;
  return objections.length === 0 ? "promoted" : `held for no fitting reason${describe(objections)}`;
}

/** Nothing if the good shadow is promoted, and otherwise what held it. */
export async function missOfGood(scenario, seed) {
  const objections = await objectionsTo(scenario, seed);
  return objections.length === 0 ? undefined : `held${describe(objections)}`;
}
