// Kinds of prediction. `draw` makes a request: its outcome, and the `signal` that the best model would see.
// `answer` is what a model logs when it sees that signal through `noise()`.

export const logistic = (x) => 1 / (1 + Math.exp(-x));
export const logit = (p) => Math.log(p / (1 - p));
export const rounded = (x, digits) => Number(x.toFixed(digits));
export const series = (length, value) => Array.from({ length }, (_, i) => value(i));

const lognormal = (spread, normal) => Math.exp(spread * normal - spread ** 2 / 2);

export const scores = ({ base = -1, spread = 2, lift = () => 0 } = {}) => ({
  draw(random, request) {
    const signal = base + lift(request) + spread * random.normal();
    return { signal, actual: Number(random.chance(logistic(signal))) };
  },
  answer: (signal, noise) => ({ score: logistic(signal + 0.6 * noise()) }),
});

export const decisions = (options) => ({
  ...scores(options),
  answer: (signal, noise) => ({ prediction: Number(signal + 0.9 * noise() > 0) }),
});

/** A whole number under `count`. With a `skew` over 1 the low ones are commoner. */
export const skewedBelow = (random, count, skew) => Math.floor(count * random.uniform() ** skew);

export const classLabels = ({ count, skew = 1 }) => ({
  draw(random) {
    const truth = skewedBelow(random, count, skew);
    const decoy = (truth + 1 + random.below(count - 1)) % count;
    return { signal: { truth, decoy, ease: 1.2 + random.normal() }, actual: `c${truth}` };
  },
  answer: ({ truth, decoy, ease }, noise) => ({ prediction: `c${ease + 0.6 * noise() > 0 ? truth : decoy}` }),
});

export const classVectors = ({ count, skew = 1 }) => ({
  policy: { classes: series(count, (k) => `c${k}`) },
  draw(random) {
    const truth = skewedBelow(random, count, skew);
    const prior = (k) => ((k + 1) / count) ** (1 / skew) - (k / count) ** (1 / skew);
    const signal = series(count, (k) => Math.log(prior(k)) + 2.2 * (2.2 * (k === truth) + random.normal()));
    return { signal, actual: `c${truth}` };
  },
  answer(signal, noise) {
    const odds = signal.map((value) => Math.exp(value + noise()));
    const total = odds.reduce((sum, value) => sum + value);
    return { score: odds.map((value) => value / total) };
  },
});

export const amounts = ({ spread = 0.5, luck = 0.3, lift = () => 0 } = {}) => ({
  draw(random, request) {
    const signal = 200 * Math.exp(lift(request)) * lognormal(spread, random.normal());
    return { signal, actual: rounded(signal * lognormal(luck, random.normal()), 2) };
  },
  answer: (signal, noise) => ({ prediction: signal * lognormal(0.12, noise()) }),
});

function poisson(random, mean) {
  const wait = () => -Math.log(random.uniform());
  let count = 0;
  for (let elapsed = wait(); elapsed < mean; elapsed += wait()) count++;
  return count;
}

/** Demand for items, of which four in ten hardly ever sell. */
export const sparseCounts = () => ({
  policy: { task: "regression" },
  draw(random) {
    const signal = (random.chance(0.4) ? 0.05 : 4) * lognormal(0.5, random.normal());
    return { signal, actual: poisson(random, signal) };
  },
  answer: (signal, noise) => ({ prediction: signal * lognormal(0.14, noise()) }),
});

/** Changes of either sign, whose mean is about zero. */
export const changes = () => ({
  draw(random) {
    const signal = random.normal();
    return { signal, actual: signal + 0.8 * random.normal() };
  },
  answer: (signal, noise) => ({ prediction: signal + 0.4 * noise() }),
});

export const grades = () => ({
  draw: (random) => ({ signal: 0.9 + random.normal() }),
  answer: (signal, noise) => ({ grade: Number(signal + 0.9 * noise() > 0) }),
});
