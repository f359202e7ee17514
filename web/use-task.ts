import { useContext, useEffect, useState } from "preact/hooks";
import type { ErrorData } from "../js/api/errors.js";
import { faultOf, type TaskInput, type TaskName, type TaskOutput } from "./tasks.js";
import { HostContext } from "./use-run.js";

/** What the task last gave, and for which input. A new input starts it again, and none clears it. */
export function useTask<K extends TaskName>(task: K, input: TaskInput<K> | undefined, delayMs = 0) {
  const { runner } = useContext(HostContext);
  const [state, setState] = useState<{ input?: TaskInput<K>; output?: TaskOutput<K>; fault?: ErrorData }>({});
  useEffect(() => {
    if (input === undefined) return setState({});
    const controller = new AbortController();
    const { signal } = controller;
    const timer = setTimeout(async () => {
      const found = await runner.run(task, input, { signal }).then(
        (output) => ({ output }),
        (error) => ({ fault: faultOf(error) }),
      );
      if (!signal.aborted) setState({ input, ...found });
    }, delayMs);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [runner, task, input, delayMs]);
  return state;
}
