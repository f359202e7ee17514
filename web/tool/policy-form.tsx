import { useContext, useId, useState } from "preact/hooks";
import type { ErrorData } from "../../js/api/errors.js";
import { decodePolicy, policyAsJson } from "../../js/policy/policy-text.js";
import { metrics, schemaAt, settingsOf } from "../../js/policy/settings.js";
import { download } from "../download.js";
import { FaultMessage } from "../fault-message.js";
import { SmallButton } from "../small-button.js";
import { faultOf } from "../tasks.js";
import { FileButton } from "./file-button.js";
import { Choice, PolicyContext, Setting, Ticks, useSetting } from "./setting.js";

const MAIN_SETTINGS = ["metric", "margin", "require", "on_uncertain", "guardrails"];

function pathsBelow(path: string): string[] {
  const keys = Object.keys(settingsOf(schemaAt(path)));
  return keys.length === 0 ? [path] : keys.flatMap((key) => pathsBelow(`${path}.${key}`));
}

function ComparisonForm() {
  const { policy } = useContext(PolicyContext);
  const { value, set } = useSetting("comparison");
  const isOn = value === undefined ? policy.criteria?.min_accuracy_gain === undefined : value !== false;
  const options = metrics.map(({ name, title }): [string, string] => [name, title]);
  const others = pathsBelow("comparison").filter((path) => !MAIN_SETTINGS.includes(path.split(".")[1] ?? ""));
  return (
    <>
      <label class="switch">
        <input type="checkbox" checked={isOn} onChange={() => set(isOn ? false : {})} />
        <span>
          Statistical comparison <span class="caption">Is the difference real, or noise?</span>
        </span>
      </label>
      {isOn && (
        <>
          <div class="settings">
            <Choice path="comparison.metric" unset="automatic" options={[...options, ["none", "none (no labels)"]]} />
            <Setting path="comparison.margin" placeholder="1% of production" />
            <Setting path="comparison.require" />
            <Setting path="comparison.on_uncertain" />
          </div>
          <details>
            <summary>Guardrails and more</summary>
            <Ticks path="comparison.guardrails" options={options} />
            <div class="settings">
              {others.map((path) => (
                <Setting key={path} path={path} />
              ))}
            </div>
          </details>
        </>
      )}
    </>
  );
}

function PolicyFile() {
  const { policy, setPolicy } = useContext(PolicyContext);
  const id = useId();
  const [fault, setFault] = useState<ErrorData>();
  const [draft, setDraft] = useState<string>();
  const text = `${JSON.stringify(policy, null, 2)}\n`;
  const adopt = async (read: () => Promise<string>, name = "") => {
    try {
      setPolicy(JSON.parse(await policyAsJson(await read(), name)));
      setFault(undefined);
      setDraft(undefined);
    } catch (error) {
      setFault(faultOf(error));
    }
  };
  return (
    <>
      <details>
        <summary>The policy as text</summary>
        <label class="caption" for={id}>
          Every setting, in JSON or YAML. It applies when you leave the box.
        </label>
        <textarea
          id={id}
          rows={10}
          spellcheck={false}
          value={draft ?? text}
          onInput={({ currentTarget }) => setDraft(currentTarget.value)}
          onBlur={() => draft !== undefined && adopt(async () => draft)}
        />
      </details>
      <div class="row">
        <span class="caption">Runs in CI too.</span>
        <FileButton
          text="Load policy…"
          picks="file"
          onPick={([picked]) =>
            picked && adopt(async () => decodePolicy(await picked.file.arrayBuffer(), picked.path), picked.path)
          }
        />
        <SmallButton onClick={() => download("shadowgate.json", text)}>Save policy</SmallButton>
      </div>
      {fault && (
        <div role="alert">
          <FaultMessage fault={fault} />
        </div>
      )}
    </>
  );
}

export function PolicyForm() {
  return (
    <>
      <fieldset>
        <legend>
          Criteria <span class="caption">Optional. Each blocks if it is missed.</span>
        </legend>
        <div class="settings three">
          {pathsBelow("criteria").map((path) => (
            <Setting key={path} path={path} />
          ))}
        </div>
      </fieldset>
      <ComparisonForm />
      <details>
        <summary>Limits on the shadow itself</summary>
        <p class="caption">Floors on metrics and the model card go in the policy text below.</p>
        <div class="settings">
          {pathsBelow("limits")
            .filter((path) => ["number", "boolean"].includes(String(schemaAt(path).type)))
            .map((path) => (
              <Setting key={path} path={path} />
            ))}
        </div>
      </details>
      <PolicyFile />
    </>
  );
}
