import { useContext } from "preact/hooks";
import type { Preview } from "../../js/api/types.js";
import { schemaAt, settingAt } from "../../js/policy/settings.js";
import { MODEL_NAMES, MODELS } from "../../js/report/view/parts.js";
import type { BoxKey, Mode } from "./form.js";
import { Choice, PolicyContext, Setting, Ticks } from "./setting.js";

export type Previews = Partial<Record<BoxKey, Preview>>;

const MOST_TICKS = 60;

function namesIn(...previews: (Preview | undefined)[]): string[] {
  return [...new Set(previews.flatMap((preview) => preview?.fields.map((field) => field.name) ?? []))];
}

interface RoleProps {
  section: string;
  name: string;
  fields: string[];
  prefix?: string;
  hasDefault?: boolean;
}

function Role({ section, name, fields, prefix, hasDefault = true }: RoleProps) {
  const { policy } = useContext(PolicyContext);
  const { title = "", default: usual } = schemaAt(`columns.${name}`);
  const shared = section === "columns" ? undefined : settingAt(policy, `columns.${name}`);
  const found = hasDefault ? fields.find((field) => field.toLowerCase() === usual) : undefined;
  const inherited =
    shared === undefined ? found : typeof shared === "string" ? shared : shared && JSON.stringify(shared);
  const options = fields.map((field): [string | null, string] => [field, field]);
  return (
    <Choice
      path={`${section}.${name}`}
      label={prefix ? `${prefix} ${title.toLowerCase()}` : title}
      unset={inherited ? `${inherited} (default)` : "none"}
      options={inherited ? [[null, "none"], ...options] : options}
    />
  );
}

export function FieldsForm({ mode, previews }: { mode: Mode; previews: Previews }) {
  const { policy } = useContext(PolicyContext);
  const own = {
    production: namesIn(mode === "one" ? previews.log : previews.production_log),
    shadow: namesIn(mode === "one" ? previews.log : previews.shadow_log),
  };
  const labels = namesIn(previews.labels);
  const all = [...new Set([...own.production, ...own.shadow, ...labels])];
  const isWide = mode === "one" && !policy.columns?.model;
  const shared = (name: string) => <Role key={name} section="columns" name={name} fields={all} />;
  const eachModel = (name: string) =>
    MODELS.map((model) => (
      <Role
        key={model + name}
        section={`${model}.columns`}
        name={name}
        fields={own[model]}
        prefix={MODEL_NAMES[model]}
        hasDefault={!isWide}
      />
    ));
  const eachModelSetting = (key: string, placeholder?: string) =>
    MODELS.map((model) => (
      <Setting key={model} path={`${model}.${key}`} label={`${MODEL_NAMES[model]} ${key}`} placeholder={placeholder} />
    ));
  const roleFields = ["id", "prediction", "score", "actual", "latency", "weight", "count"].flatMap((name) =>
    ["", "production.", "shadow."].map((section) =>
      String(settingAt(policy, `${section}columns.${name}`) ?? schemaAt(`columns.${name}`).default).toLowerCase(),
    ),
  );
  const attributes = all
    .filter((field) => !roleFields.includes(field.toLowerCase()))
    .slice(0, MOST_TICKS)
    .map((field): [string, string] => [field, field]);

  if (all.length === 0) return <p class="caption">The fields of your logs will be listed here.</p>;
  if (mode === "one" && all.includes("shadowgate_counts"))
    return (
      <p class="caption">This is a table of counts, so its fields are settled. Load the policy that made its query.</p>
    );
  return (
    <>
      <div class="settings">
        {shared("id")}
        {shared("actual")}
        {mode === "one" && <div class="whole">{shared("model")}</div>}
        {mode === "one" && !isWide && eachModelSetting("name")}
        {["prediction", "score", "latency"].map(eachModel)}
        {labels.length > 0 &&
          ["id", "actual"].map((name) => (
            <Role key={name} section="label_columns" name={name} fields={labels} prefix="Late" />
          ))}
      </div>
      {attributes.length > 0 && (
        <>
          <Ticks path="columns.segments" options={attributes} />
          <Ticks path="columns.protected" options={attributes} />
        </>
      )}
      <details>
        <summary>More about the data</summary>
        {attributes.length > 0 && <Ticks path="columns.features" options={attributes} />}
        <div class="settings">
          {eachModelSetting("threshold", "0.5")}
          <Setting path="task" />
          <Setting path="positive_label" placeholder="1" />
          {["grade", "error", "cost", ...(mode === "two" ? ["id"] : [])].map(eachModel)}
          {["weight", "count", "cluster", "time"].map(shared)}
          {["missing_label", "duplicates", "label_case", "decimal_mark", "encoding", "min_coverage"].map((key) => (
            <Setting key={key} path={`data.${key}`} />
          ))}
        </div>
      </details>
    </>
  );
}
