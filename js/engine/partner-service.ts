import { dataOf } from "../api/errors.js";
import type { Content } from "../api/types.js";
import type { Evaluation, Sharing } from "./bindings.js";
import { copy } from "./buffers.js";
import { CorePool } from "./core-pool.js";
import type { FromPartner, Port, ToPartner } from "./partner-protocol.js";
import { readLog } from "./read-log.js";
import { Session } from "./session.js";

const BYTES_PER_REPORT = 4 << 20;

/** The worker's side of a Partner. `revive` undoes `Partnering.portable`. */
export function serveAsPartner(port: Port<FromPartner, ToPartner>, revive: (portable: unknown) => Content): void {
  let session: Session;
  let evaluation: Evaluation;
  let sharing: Sharing;
  let unreported = 0;
  const advance = async (amount: number) => {
    unreported += amount;
    if (unreported < BYTES_PER_REPORT) return;
    port.post({ advanced: unreported });
    unreported = 0;
  };

  const handle = async (message: ToPartner) => {
    if ("begin" in message) {
      // The worker is ended with its request, which frees everything.
      session = new Session(await new CorePool(async () => message.module).acquire(), {});
      evaluation = session.beginEvaluation(message.begin);
      sharing = evaluation.sharing();
      port.post({ ready: true });
    } else if ("read" in message) {
      const parts = message.read.parts.map((part) => ({ ...part, content: revive(part.content) }));
      const inputs = await readLog(session, evaluation, { ...message.read, parts }, advance);
      port.post({ advanced: unreported, read: { ...sharing.offerTable(message.read.key), inputs } });
    } else if ("fill" in message) {
      port.post({ filled: copy("out", sharing, message.fill) }, [message.fill]);
    } else {
      for (const { shape, bytes } of message.resample) {
        sharing.expectTable(shape);
        copy("in", sharing, bytes);
      }
      sharing.resampleAs(true);
      while (evaluation.step() < 1);
      const resampled = copy("out", sharing, new ArrayBuffer(sharing.offerResamples()));
      port.post({ resampled }, [resampled]);
    }
  };

  let done = Promise.resolve();
  port.listen((message) => {
    done = done.then(() => handle(message));
    done.catch((error) => port.post({ fault: dataOf(error) }));
  });
}
