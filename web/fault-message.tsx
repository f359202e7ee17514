import type { ErrorData } from "../js/api/errors.js";
import { inert } from "../js/report/outline.js";
import { Icon } from "../js/report/view/parts.js";

export function FaultMessage({ fault, id }: { fault: ErrorData; id?: string }) {
  return (
    <p class="fault block" id={id}>
      <Icon standing="block" />
      <span>{inert(fault.message)}</span>
    </p>
  );
}
