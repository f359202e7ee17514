import { useContext, useEffect, useState } from "preact/hooks";
import type { ErrorData } from "../../js/api/errors.js";
import type { Preview } from "../../js/api/types.js";
import { faultOf } from "../tasks.js";
import { HostContext } from "../use-run.js";
import { type BoxKey, type Form, logOf } from "./form.js";

const TYPING_PAUSE_MS = 150;

export interface Look {
  preview?: Preview;
  fault?: ErrorData;
}

/** The first rows of one box, or why they cannot be read. */
export function useLook(form: Form, key: BoxKey): Look {
  const { runner } = useContext(HostContext);
  const [look, setLook] = useState<Look>({});
  const log = logOf(form.entries[key]);
  const encoding = form.policy.data?.encoding;
  useEffect(() => {
    if (log === undefined) return setLook({});
    const controller = new AbortController();
    const { signal } = controller;
    const timer = setTimeout(async () => {
      const found = await runner.run("preview", { key, log, encoding }, { signal }).then(
        (preview) => ({ preview }),
        (error) => ({ fault: faultOf(error) }),
      );
      if (!signal.aborted) setLook(found);
    }, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [runner, key, log, encoding]);
  return look;
}
