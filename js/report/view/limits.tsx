import type { Finding, Report } from "../../api/types.js";
import { inCategories } from "../categories.js";
import { inert, STATUS_STANDINGS, STATUS_WORDS } from "../outline.js";
import { Badge, Card, Icon } from "./parts.js";

function Cell({ finding }: { finding: Finding | undefined }) {
  if (!finding || finding.flag === "NOT_APPLICABLE") return <td class="caption">Does not apply</td>;
  return (
    <td>
      <Badge finding={finding} /> <div class="number">{finding.summary.value}</div>
    </td>
  );
}

/** The limits, with production's verdict beside the shadow's if the policy asks for it. */
export function Limits({ report }: { report: Report }) {
  const checks = inCategories(report.checks, "limits").filter((finding) => finding.flag !== "NOT_APPLICABLE");
  const gate = report.champion_gate;
  if (checks.length === 0) return null;
  return (
    <Card
      title="On its own terms"
      caption="Being better than production is not enough: these limits hold whatever the comparison says."
    >
      {gate && (
        <p class={`figures ${STATUS_STANDINGS[gate.status]}`}>
          <span class="badge">
            <Icon standing={STATUS_STANDINGS[gate.status]} /> {STATUS_WORDS[gate.status]}
          </span>
          {gate.headline}
        </p>
      )}
      <table class="limits">
        <thead>
          <tr>
            <th scope="col">Limit</th>
            <th scope="col">Shadow</th>
            {gate && <th scope="col">Production</th>}
          </tr>
        </thead>
        <tbody>
          {checks.map((finding) => (
            <tr key={finding.name + finding.subject}>
              <th scope="row">
                {inert(finding.summary.title)} <div class="caption">{finding.summary.limit}</div>
              </th>
              <Cell finding={finding} />
              {gate && (
                <Cell
                  finding={gate.checks.find(
                    (other) => other.name === finding.name && other.subject === finding.subject,
                  )}
                />
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}
