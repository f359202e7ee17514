import type { CorePool } from "./core.js";
import { decoderFor } from "./input/feed.js";
import { partsOf } from "./input/parts.js";
import { sizeOf } from "./input/streams.js";
import { type Job, LOG_KEYS } from "./job.js";
import { type LogOrder, Partner } from "./partner.js";
import { readLog } from "./read-log.js";
import { Fingerprint } from "./record.js";
import { Session, type Start } from "./session.js";
import type { InputRecord, Options } from "./types.js";

// Below these a worker takes longer to start than it saves.
const FEWEST_BYTES_TO_SHARE = { reading: 20_000_000, resampling: 4_000_000 };

export interface Loaded {
  session: Session;
  isPlain: boolean;
  inputs: InputRecord[];
  /** A partner that could take some of the resamples, and the logs that it does not have yet. */
  spare?: { partner: Partner; lacks: string[] };
}

function totalSize(orders: LogOrder[]): number {
  return orders.flatMap(({ parts }) => parts).reduce((sum, part) => sum + (sizeOf(part.content) ?? Number.NaN), 0);
}

/** Gives the job's one partner, if the job is large enough to share that stage. */
type PartnerFor = (stage: keyof typeof FEWEST_BYTES_TO_SHARE) => Promise<Partner | undefined>;

async function load(session: Session, start: Start, orders: LogOrder[], partnerFor: PartnerFor): Promise<Loaded> {
  const total = totalSize(orders);
  let done = 0;
  const advanceIn = (log: string) => (amount: number) => {
    done += amount;
    return session.pause({ stage: "reading", log, ...(total > 0 && { fraction: Math.min(1, done / total) }) });
  };
  // The partner starts later and has to send its table, so it gets the log of which fewer fields are read.
  const first = orders.length > 1 && orders[0]?.key === "production_log" ? orders[0] : undefined;
  let partner = await partnerFor("reading");
  const delegated = first && partner?.read(first, advanceIn(first.key));
  const { encoding, plain, resamples } = session.begin(start);
  decoderFor(encoding);
  if (resamples) partner = await partnerFor("resampling");

  const own = delegated ? orders.slice(1) : orders;
  const inputs: InputRecord[] = [];
  try {
    for (const order of own) inputs.push(...(await readLog(session, order, encoding, advanceIn(order.key))));
  } finally {
    // Even after a fault, so that it is always the first log's fault that is reported.
    if (first && delegated) {
      const reply = (await partner?.isReady) ? await delegated : undefined;
      if (reply) await partner?.handOver(reply.shape, session);
      inputs.unshift(...(reply?.inputs ?? (await readLog(session, first, encoding, advanceIn(first.key)))));
    }
  }
  const spare =
    resamples && partner && (await partner.isReady) ? { partner, lacks: own.map(({ key }) => key) } : undefined;
  if (!spare) partner?.close();
  return { session, isPlain: plain, inputs, spare };
}

/** Gives the core the policy and the logs, and then calls `work`. A large job gets a partner until that is done. */
export async function withLoaded<T>(
  pool: CorePool,
  job: Job,
  options: Options,
  work: (loaded: Loaded) => Promise<T>,
): Promise<T> {
  const isRecorded = job.record === true;
  const orders = LOG_KEYS.flatMap((key) =>
    job.logs[key] == null ? [] : { key, ...partsOf(key, job.logs[key]), isRecorded },
  );
  const request = typeof job.request === "string" ? new TextEncoder().encode(job.request) : job.request;
  const start = {
    request,
    logs: orders.map(({ key }) => key),
    file: job.file,
    overrides: job.overrides,
    plain: job.mayBePlain,
    report: job.wantsReport || isRecorded,
  };
  let partner: Partner | undefined;
  const partnerFor: PartnerFor = async (stage) => {
    if (totalSize(orders) >= FEWEST_BYTES_TO_SHARE[stage] && !job.holdsLogs)
      partner ??= await Partner.start(pool, start, options.signal);
    return partner;
  };
  // Before this thread's own instance, so that the two start together.
  await partnerFor("reading");
  try {
    return await Session.run(pool, options, async (session) => {
      const loaded = await load(session, start, orders, partnerFor);
      if (isRecorded && job.holdsLogs) loaded.inputs.unshift(new Fingerprint("request").add(request).finish());
      return work(loaded);
    });
  } finally {
    partner?.close();
  }
}
