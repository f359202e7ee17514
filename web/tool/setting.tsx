import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useId, useRef, useState } from "preact/hooks";
import type { ErrorData } from "../../js/api/errors.js";
import type { Policy } from "../../js/api/types.js";
import { parseSetting, schemaAt, settingAt, withSetting } from "../../js/policy/settings.js";
import { inert } from "../../js/report/outline.js";
import { FaultMessage } from "../fault-message.js";

export interface PolicyEditor {
  policy: Policy;
  setPolicy(policy: Policy): void;
  fault: ErrorData | undefined;
}

export const PolicyContext = createContext<PolicyEditor>(undefined as never);

/** One setting of the policy, and the fault if it is the cause. */
export function useSetting(path: string) {
  const { policy, setPolicy, fault } = useContext(PolicyContext);
  const blamed = fault?.location.setting ?? "";
  return {
    value: settingAt(policy, path),
    set: (value: unknown) => setPolicy(withSetting(policy, path, value)),
    fault: blamed === path || blamed.startsWith(`${path}.`) ? fault : undefined,
  };
}

interface LabelledProps {
  path: string;
  label: string | undefined;
  children(props: { id: string; "aria-invalid": boolean; "aria-describedby": string }): ComponentChildren;
}

function Labelled({ path, label, children }: LabelledProps) {
  const { fault } = useSetting(path);
  const { title, description: help } = schemaAt(path);
  const id = useId();
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!fault) return;
    for (let around = root.current?.closest("details"); around; around = around.parentElement?.closest("details"))
      around.open = true;
  }, [fault]);
  return (
    <div class={fault ? "setting faulty" : "setting"} ref={root} title={help}>
      <label for={id}>{label ?? title}</label>
      {children({ id, "aria-invalid": fault !== undefined, "aria-describedby": `${id}-note` })}
      {fault ? (
        <FaultMessage fault={fault} id={`${id}-note`} />
      ) : (
        <p class="help caption" id={`${id}-note`}>
          {help}
        </p>
      )}
    </div>
  );
}

interface ChoiceProps {
  path: string;
  label?: string;
  /** What an absent setting means. */
  unset: string;
  options: [value: string | boolean | null, text: string][];
}

export function Choice({ path, label, unset, options }: ChoiceProps) {
  const { value, set } = useSetting(path);
  const all: [unknown, string][] = [[undefined, unset], ...options];
  // A loaded policy can hold what no option does, such as a map or a list.
  if (!all.some(([option]) => option === value))
    all.push([value, typeof value === "string" ? value : JSON.stringify(value)]);
  return (
    <Labelled path={path} label={label}>
      {(props) => (
        <select
          {...props}
          value={all.findIndex(([option]) => option === value)}
          onChange={({ currentTarget }) => set(all[currentTarget.selectedIndex]?.[0])}
        >
          {all.map(([, text], index) => (
            <option key={index} value={index}>
              {inert(text)}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}

function Typed({ path, label, placeholder }: { path: string; label?: string; placeholder?: string }) {
  const { value, set } = useSetting(path);
  // "0." and "0.10" must stay as typed while they mean the value that the policy has.
  const [draft, setDraft] = useState("");
  const meaningOf = (text: string) => (text.trim() === "" ? undefined : parseSetting(path, text));
  return (
    <Labelled path={path} label={label}>
      {(props) => (
        <input
          {...props}
          type="text"
          autocomplete="off"
          value={meaningOf(draft) === value ? draft : String(value ?? "")}
          placeholder={placeholder ?? String(schemaAt(path).default ?? "")}
          onInput={({ currentTarget }) => {
            setDraft(currentTarget.value);
            set(meaningOf(currentTarget.value));
          }}
        />
      )}
    </Labelled>
  );
}

/** The control that the core's schema calls for. */
export function Setting(props: { path: string; label?: string; placeholder?: string }) {
  const { enum: choices, default: usual, type } = schemaAt(props.path);
  if (type === "boolean") return <Choice {...props} unset="no" options={[[true, "yes"]]} />;
  if (!choices) return <Typed {...props} />;
  const words = (choice: unknown) => String(choice).replaceAll("_", " ");
  const options = choices
    .filter((choice) => choice !== usual)
    .map((choice): [string, string] => [String(choice), words(choice)]);
  return <Choice {...props} unset={usual === undefined ? "automatic" : words(usual)} options={options} />;
}

/** A setting that is a list of names, or an object keyed by them. */
export function Ticks({ path, options }: { path: string; options: [value: string, text: string][] }) {
  const { value, set, fault } = useSetting(path);
  const { title, description } = schemaAt(path);
  const isKeyed = value instanceof Object && !Array.isArray(value);
  const chosen = isKeyed ? Object.keys(value) : ([value ?? []].flat() as string[]);
  const unlisted = chosen
    .filter((name) => !options.some(([option]) => option === name))
    .map((name): [string, string] => [name, name]);
  const toggle = (name: string) => {
    const names = chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name];
    if (names.length === 0) set(undefined);
    else set(isKeyed ? Object.fromEntries(Object.entries(value).filter(([key]) => key !== name)) : names);
  };
  return (
    <fieldset class="ticks">
      <legend>{title}</legend>
      <p class="caption">
        {isKeyed ? "These have their own margins. Add more in the policy text below." : description}
      </p>
      {[...options, ...unlisted].map(([name, text]) => (
        <label key={name}>
          <input
            type="checkbox"
            checked={chosen.includes(name)}
            disabled={isKeyed && !chosen.includes(name)}
            onChange={() => toggle(name)}
          />
          {inert(text)}
        </label>
      ))}
      {fault && <FaultMessage fault={fault} />}
    </fieldset>
  );
}
