import { messageOf, ShadowgateError } from "../api/errors.js";
import type { Content } from "../api/types.js";
import { type Buffers, inPieces } from "./buffers.js";
import { CorePool } from "./core-pool.js";
import type { FromPartner, Port, ToPartner } from "./partner-protocol.js";
import { readLog } from "./read-log.js";
import { Session } from "./session.js";

const BYTES_PER_REPORT = 4 << 20;

/** The worker's side of a Partner. `revive` undoes `Partnering.portable`. */
export function serveAsPartner(port: Port<FromPartner, ToPartner>, revive: (portable: unknown) => Content): void {
  let session: Session;
  let encoding = "";
  let unsent: Buffers[] = [];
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
      encoding = session.begin(message.begin).encoding;
      port.post({ ready: true });
    } else if ("read" in message) {
      const parts = message.read.parts.map((part) => ({ ...part, content: revive(part.content) }));
      const inputs = await readLog(session, { ...message.read, parts }, encoding, advance);
      const table = session.send("share_table", { log: message.read.key });
      unsent = inPieces(table);
      port.post({ advanced: unreported, read: { shape: table.shape, inputs } });
    } else if ("fill" in message) {
      const next = unsent.shift();
      if (next) port.post({ filled: session.copyOut(next, message.fill) }, [message.fill]);
    } else {
      for (const parcel of message.resample) session.unpack(parcel);
      session.send("share_as", { partner: true });
      while (session.send("step").progress < 1);
      const resampled = session.copyOut(session.send("share_resamples"));
      port.post({ resampled }, [resampled]);
    }
  };

  let done = Promise.resolve();
  port.listen((message) => {
    done = done.then(() => handle(message));
    done.catch((error) => {
      const fault =
        error instanceof ShadowgateError
          ? error
          : new ShadowgateError("INTERNAL", `Internal fault, please report it: ${messageOf(error)}`);
      port.post({ fault: fault.toJSON() });
    });
  });
}
