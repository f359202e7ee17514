import { useContext, useEffect, useMemo } from "preact/hooks";
import type { Request, Result } from "../js/api/types.js";
import { splitRequest } from "../js/engine/request.js";
import { OutcomeView, RunView } from "./run-view.js";
import { Tool } from "./tool/tool.js";
import { type Host, HostContext, useRun } from "./use-run.js";

/** A new object each time that a property is set, even to the same value. */
export type Subject = { request: Request } | { result: Result } | undefined;

function RequestView({ subject }: { subject: { request: Request } }) {
  const order = useMemo(
    () => ({ request: () => ({ ...splitRequest(subject.request), wantsReport: true }) }),
    [subject],
  );
  return <RunView run={useRun(order)} />;
}

function ResultView({ subject }: { subject: { result: Result } }) {
  const host = useContext(HostContext);
  useEffect(() => host.onVerdict(subject.result), [subject, host]);
  return <OutcomeView outcome={{ result: subject.result, shown: subject.result }} />;
}

export function App({ host, subject }: { host: Host; subject: Subject }) {
  return (
    <HostContext.Provider value={host}>
      <div class="shadowgate">
        {!subject ? (
          <Tool />
        ) : "request" in subject ? (
          <RequestView subject={subject} />
        ) : (
          <ResultView subject={subject} />
        )}
      </div>
    </HostContext.Provider>
  );
}
