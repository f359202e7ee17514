import type { ComponentChildren } from "preact";
import type { RowValue } from "../js/api/types.js";
import { inert } from "../js/report/outline.js";

export function RowTable({ name, heads, rows }: { name?: string; heads: ComponentChildren[]; rows: RowValue[][] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div class="scroll" tabIndex={0}>
      <table>
        {name && <caption class="unseen">{name}</caption>}
        <thead>
          <tr>
            {heads.map((head, column) => (
              <th key={column} scope="col">
                {head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {row.map((value, column) => (
                <td key={column}>{inert(String(value ?? ""))}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
