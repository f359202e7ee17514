import { useContext, useEffect, useRef, useState } from "preact/hooks";
import type { ErrorData } from "../js/api/errors.js";
import type { Which } from "../js/api/types.js";
import { WHICH } from "../js/engine/export-rows.js";
import type { EngineRequest } from "../js/engine/request.js";
import { formatCount, inert } from "../js/report/outline.js";
import { Card } from "../js/report/view/parts.js";
import { download } from "./download.js";
import { FaultMessage } from "./fault-message.js";
import { faultOf, type TaskOutput } from "./tasks.js";
import { HostContext } from "./use-run.js";

interface Props {
  request: () => EngineRequest;
  which: Which | undefined;
  onChoose(which: Which): void;
}

/** The requests behind the numbers. The logs are read again for it, so that a verdict need not keep them. */
export function RowsView({ request, which, onChoose }: Props) {
  const { runner } = useContext(HostContext);
  const chosen = useRef<HTMLButtonElement>(null);
  const [state, setState] = useState<{ which: Which; list?: TaskOutput<"rows">; fault?: ErrorData }>();
  useEffect(() => {
    if (!which) return;
    // The choice may have been made far above, in the advice.
    chosen.current?.focus();
    const controller = new AbortController();
    const { signal } = controller;
    runner.run("rows", { request: request(), which }, { signal }).then(
      (list) => setState({ which, list }),
      (error) => signal.aborted || setState({ which, fault: faultOf(error) }),
    );
    return () => controller.abort();
  }, [runner, request, which]);

  const { list, fault } = state && state.which === which ? state : { list: undefined, fault: undefined };
  return (
    <Card title="The requests behind the numbers">
      <div class="examples choices">
        {WHICH.map((choice) => (
          <button
            key={choice}
            type="button"
            class="small"
            ref={choice === which ? chosen : undefined}
            aria-pressed={choice === which}
            onClick={() => onChoose(choice)}
          >
            {choice.charAt(0).toUpperCase() + choice.slice(1).replace("-", " ")}
          </button>
        ))}
      </div>
      {fault && <FaultMessage fault={fault} />}
      {which && !fault && (
        <div class="row choices">
          <span class="caption" role="status">
            {list
              ? `${formatCount(list.total)} in all${list.total > list.rows.length ? `; the first ${list.rows.length} are shown` : ""}.`
              : "Reading the logs again…"}
          </span>
          {list && (
            <button type="button" class="small" onClick={() => download(`shadowgate-${which}.csv`, list.csv)}>
              Download CSV
            </button>
          )}
        </div>
      )}
      {list && list.total > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        <div class="scroll" tabIndex={0}>
          <table>
            <thead>
              <tr>
                {list.columns.map((name) => (
                  <th key={name} scope="col">
                    {inert(name)}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {list.rows.map((row, index) => (
                <tr key={index}>
                  {row.map((value, column) => (
                    <td key={column}>{inert(String(value ?? ""))}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </Card>
  );
}
