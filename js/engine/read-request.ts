import type { InputRecord, Options } from "../api/types.js";
import { partsOf } from "../input/parts.js";
import { sizeOf } from "../input/streams.js";
import type { Evaluation, Start } from "./bindings.js";
import type { CorePool } from "./core-pool.js";
import { decoderFor } from "./feed-log.js";
import { Partner } from "./partner.js";
import type { LogOrder } from "./partner-protocol.js";
import { readLog } from "./read-log.js";
import { Fingerprint } from "./record.js";
import { type EngineRequest, LOG_KEYS } from "./request.js";
import { Session } from "./session.js";

// Below these a worker takes longer to start than it saves.
const FEWEST_BYTES_TO_SHARE = { reading: 20_000_000, resampling: 4_000_000 };

export interface Loaded {
  session: Session;
  evaluation: Evaluation;
  isPlain: boolean;
  inputs: InputRecord[];
  /** A partner that could take some of the resamples, and the logs that it does not have yet. */
  spare?: { partner: Partner; lacks: string[] };
}

function totalSize(orders: LogOrder[]): number {
  return orders.flatMap(({ parts }) => parts).reduce((sum, part) => sum + (sizeOf(part.content) ?? Number.NaN), 0);
}

/** Gives the request's one partner, if the request is large enough to share that stage. */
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
  const evaluation = session.beginEvaluation(start);
  const { encoding, plain, resamples } = evaluation.traits();
  decoderFor(encoding);
  if (resamples) partner = await partnerFor("resampling");

  const own = delegated ? orders.slice(1) : orders;
  const inputs: InputRecord[] = [];
  try {
    for (const order of own) inputs.push(...(await readLog(session, evaluation, order, advanceIn(order.key))));
  } finally {
    // Even after a fault, so that it is always the first log's fault that is reported.
    if (first && delegated) {
      const reply = (await partner?.isReady) ? await delegated : undefined;
      if (reply) await partner?.handOver(reply, evaluation.sharing());
      inputs.unshift(...(reply?.inputs ?? (await readLog(session, evaluation, first, advanceIn(first.key)))));
    }
  }
  const spare =
    resamples && partner && (await partner.isReady) ? { partner, lacks: own.map(({ key }) => key) } : undefined;
  if (!spare) partner?.close();
  return { session, evaluation, isPlain: plain, inputs, spare };
}

/** Gives the core the policy and the logs, and then calls `work`. A large request gets a partner until that is done. */
export async function withLoaded<T>(
  pool: CorePool,
  request: EngineRequest,
  options: Options,
  work: (loaded: Loaded) => Promise<T>,
): Promise<T> {
  const isRecorded = request.record === true;
  const orders = LOG_KEYS.flatMap((key) =>
    request.logs[key] == null ? [] : { key, ...partsOf(key, request.logs[key]), isRecorded },
  );
  const json = typeof request.json === "string" ? new TextEncoder().encode(request.json) : request.json;
  const start = {
    request: json,
    logs: orders.map(({ key }) => key),
    file: request.file,
    overrides: request.overrides,
    plain: request.mayBePlain,
    report: request.wantsReport || isRecorded,
  };
  let partner: Partner | undefined;
  const partnerFor: PartnerFor = async (stage) => {
    if (totalSize(orders) >= FEWEST_BYTES_TO_SHARE[stage] && !request.holdsLogs)
      partner ??= await Partner.start(pool, start, options.signal);
    return partner;
  };
  // Before this thread's own instance, so that the two start together.
  await partnerFor("reading");
  try {
    return await Session.run(pool, options, async (session) => {
      const loaded = await load(session, start, orders, partnerFor);
      if (isRecorded && request.holdsLogs) loaded.inputs.unshift(new Fingerprint("request").add(json).finish());
      return work(loaded);
    });
  } finally {
    partner?.close();
  }
}
