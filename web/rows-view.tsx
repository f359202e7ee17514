import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Which } from "../js/api/types.js";
import { WHICH } from "../js/engine/export-rows.js";
import type { EngineRequest } from "../js/engine/request.js";
import { formatCount, inert } from "../js/report/outline.js";
import { Card } from "../js/report/view/parts.js";
import { download } from "./download.js";
import { FaultMessage } from "./fault-message.js";
import { RowTable } from "./row-table.js";
import { SmallButton } from "./small-button.js";
import { useTask } from "./use-task.js";

interface Props {
  request: () => EngineRequest;
  which: Which | undefined;
  onChoose(which: Which): void;
}

/** The requests behind the numbers. The logs are read again for it, so that a verdict need not keep them. */
export function RowsView({ request, which, onChoose }: Props) {
  const chosen = useRef<HTMLButtonElement>(null);
  // The choice may have been made far above, in the advice.
  useEffect(() => void (which && chosen.current?.focus()), [which]);
  const input = useMemo(() => which && { request: request(), which }, [request, which]);
  const last = useTask("rows", input);
  const { output: list, fault }: typeof last = last.input === input ? last : {};
  return (
    <Card title="The requests behind the numbers">
      <div class="examples choices">
        {WHICH.map((choice) => (
          <SmallButton
            key={choice}
            ref={choice === which ? chosen : undefined}
            aria-pressed={choice === which}
            onClick={() => onChoose(choice)}
          >
            {choice.charAt(0).toUpperCase() + choice.slice(1).replace("-", " ")}
          </SmallButton>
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
            <SmallButton onClick={() => download(`shadowgate-${which}.csv`, list.csv)}>Download CSV</SmallButton>
          )}
        </div>
      )}
      {list && list.total > 0 && <RowTable heads={list.columns.map(inert)} rows={list.rows} />}
    </Card>
  );
}
