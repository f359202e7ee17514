import { createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import type { ErrorData } from "../js/api/errors.js";
import type { Progress, Result } from "../js/api/types.js";
import type { Outcome } from "../js/engine/judge.js";
import type { EngineRequest } from "../js/engine/request.js";
import type { Runner } from "./runner.js";
import { faultOf } from "./tasks.js";

/** What the element gives to the components inside it. */
export interface Host {
  runner: Runner;
  /** Undefined once the last verdict no longer holds. */
  onVerdict(result: Result | undefined): void;
  onFault(fault: ErrorData): void;
}

export const HostContext = createContext<Host>(undefined as never);

/** A request to run. A new object starts a new run. */
export interface Order {
  request: () => EngineRequest;
  delayMs?: number;
}

export interface Run {
  isBusy: boolean;
  isCancelled?: boolean;
  progress?: Progress;
  outcome?: Outcome;
  /** What gave the outcome. */
  request?: () => EngineRequest;
  fault?: ErrorData;
  cancel?: () => void;
}

/** The state of the latest order alone, so that a verdict is never shown beside input that it is not about. */
export function useRun(order: Order | undefined): Run {
  const host = useContext(HostContext);
  const [state, setState] = useState<{ order: Order; run: Run }>();
  useEffect(() => {
    if (!order) return;
    const controller = new AbortController();
    const { signal } = controller;
    const show = (run: Run) => signal.aborted || setState({ order, run });
    const cancel = () => {
      show({ isBusy: false, isCancelled: true });
      controller.abort();
    };
    const start = async () => {
      try {
        const outcome = await host.runner.run("judge", order.request(), {
          signal,
          onProgress: (progress) => show({ isBusy: true, progress, cancel }),
        });
        show({ isBusy: false, outcome, request: order.request });
      } catch (error) {
        show({ isBusy: false, fault: faultOf(error) });
      }
    };
    show({ isBusy: true, cancel });
    const timer = setTimeout(start, order.delayMs);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [order, host]);

  const run = state && state.order === order ? state.run : { isBusy: order !== undefined };
  // After the render, so that a listener finds the verdict on the screen.
  useEffect(() => {
    host.onVerdict(run.outcome?.result);
    if (run.fault) host.onFault(run.fault);
  }, [run.outcome, run.fault, host]);
  return run;
}
