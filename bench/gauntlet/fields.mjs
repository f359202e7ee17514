// Fields that describe a request. Each has the `columns` that map it, and a `draw` that also gets the request's place
// in the log: its `index`, and `at`, from 0 to 1.
import { series, skewedBelow } from "./worlds.mjs";

const START = Date.UTC(2026, 2, 2);
const DAY = 86_400_000;

const category =
  (role) =>
  (name, count, skew = 1) => ({
    columns: { [role]: [name] },
    draw: (random) => ({ [name]: `v${skewedBelow(random, count, skew)}` }),
  });

export const segment = category("segments");
export const protectedField = category("protected");

/** A segment field whose value is "niche" for `share` of the requests. */
export const niche = (share, role = "segments") => ({
  columns: { [role]: ["market"] },
  draw: (random) => ({ market: random.chance(share) ? "niche" : random.pick(["north", "south", "west"]) }),
});

export const features = (count) => ({
  columns: { features: series(count, (k) => `f${k}`) },
  draw: (random) => Object.fromEntries(series(count, (k) => [`f${k}`, k % 2 ? random.uniform() : random.below(4)])),
});

const time = (letters) => (days) => ({
  columns: { time: "time" },
  draw: (_, { at }) => ({
    time: new Date(START + at * days * DAY).toISOString().slice(0, letters),
    day: Math.floor(at * days),
  }),
});

export const timestamps = time(24);
export const dates = time(10);

export const users = (count, skew = 1) => ({
  columns: { cluster: "user" },
  draw: (random) => ({ user: skewedBelow(random, count, skew) }),
});

export const weeks = (count) => ({
  columns: { cluster: "week" },
  draw: (_, { at }) => ({ week: Math.floor(at * count) }),
});

export const exposure = (spread) => ({
  columns: { weight: "exposure" },
  draw: (random) => ({ exposure: Math.exp(spread * random.normal()) }),
});
