import { useMemo, useRef, useState } from "preact/hooks";
import type { Policy } from "../../js/api/types.js";
import { EXAMPLES, type Example } from "../examples.js";
import { RunView } from "../run-view.js";
import { type Order, useRun } from "../use-run.js";
import { useTask } from "../use-task.js";
import { FieldsForm } from "./fields-form.js";
import { entryOfFiles } from "./files.js";
import {
  type BoxKey,
  entryOfText,
  type Form,
  isComplete,
  logOf,
  type Mode,
  NEEDED_BOXES,
  requestOf,
  sizeOf,
  withText,
} from "./form.js";
import { LogBox } from "./log-box.js";
import { PolicyForm } from "./policy-form.js";
import { PolicyContext } from "./setting.js";

const MODES: [Mode, string][] = [
  ["two", "Two logs"],
  ["one", "One log"],
  ["request", "Whole request"],
];

// Smaller inputs are evaluated as they change; larger ones wait for the button.
const MOST_BYTES_UNASKED = 5_000_000;
const TYPING_PAUSE_MS = { look: 150, run: 350 };

/** The first rows of one box, or why they cannot be read. */
function useLook(form: Form, key: BoxKey) {
  const log = logOf(form.entries[key]);
  const encoding = form.policy.data?.encoding;
  const input = useMemo(() => (log === undefined ? undefined : { key, log, encoding }), [key, log, encoding]);
  return useTask("preview", input, TYPING_PAUSE_MS.look);
}

function formOf(example: Example): Form {
  const { logs, policy } = example.make();
  const entries = Object.fromEntries(
    Object.entries(logs).map(([key, text]) => [key, entryOfText(text, "Generated example")]),
  );
  return { mode: "log" in logs ? "one" : "two", entries, policy };
}

function Welcome({ isReady }: { isReady: boolean }) {
  return (
    <div class="card welcome">
      <h2>{isReady ? "Ready to evaluate" : "The verdict will appear here"}</h2>
      <p class="caption">
        {isReady
          ? "Check the fields and the policy, then press Evaluate."
          : "Paste or drop two logs, or try an example."}
      </p>
      <dl>
        <dt>Promote or not</dt>
        <dd>With the reasons in plain words. Too little evidence is never a pass.</dd>
        <dt>How sure that is</dt>
        <dd>Both models are compared on the same requests, with an interval on the difference.</dd>
        <dt>Who would be worse off</dt>
        <dd>Each segment is judged on its own, so that the average hides no one.</dd>
      </dl>
    </div>
  );
}

export function Tool() {
  const [form, setForm] = useState<Form>({ mode: "two", entries: {}, policy: {} });
  const [asked, setAsked] = useState<{ form: Form }>();
  const results = useRef<HTMLDivElement>(null);
  const order = useMemo((): Order | undefined => {
    if (asked?.form === form) return { request: () => requestOf(form) };
    return isComplete(form) && sizeOf(form) <= MOST_BYTES_UNASKED
      ? { request: () => requestOf(form), delayMs: TYPING_PAUSE_MS.run }
      : undefined;
  }, [form, asked]);
  const run = useRun(order);
  const looks: Partial<Record<BoxKey, ReturnType<typeof useLook>>> = {
    production_log: useLook(form, "production_log"),
    shadow_log: useLook(form, "shadow_log"),
    log: useLook(form, "log"),
    labels: useLook(form, "labels"),
  };

  const evaluate = (next: Form) => {
    setForm(next);
    setAsked({ form: next });
    results.current?.focus({ preventScroll: true });
    // After the render that gives it its height.
    requestAnimationFrame(() => {
      const top = results.current?.getBoundingClientRect().top ?? 0;
      if (top < 0 || top > innerHeight / 2) results.current?.scrollIntoView();
    });
  };
  const setPolicy = (policy: Policy) => setForm((current) => ({ ...current, policy }));
  const box = (key: BoxKey) => (
    <LogBox
      key={key}
      name={key}
      entry={form.entries[key]}
      preview={looks[key]?.output}
      fault={
        run.fault && (run.fault.location.log === key || key === "request")
          ? run.fault
          : run.outcome
            ? undefined
            : looks[key]?.fault
      }
      onText={(text, isPasted) => setForm((current) => withText(current, key, text, isPasted))}
      onFiles={async (picked) => {
        const entry = await entryOfFiles(key, picked);
        setForm((current) => ({ ...current, entries: { ...current.entries, [key]: entry } }));
      }}
    />
  );
  const addComparison = () =>
    evaluate(
      form.mode === "request"
        ? { ...form, addsComparison: true }
        : { ...form, policy: { ...form.policy, comparison: {} } },
    );

  return (
    <div class="tool">
      <div class="examples">
        <span class="caption">Try an example</span>
        {EXAMPLES.map((example) => (
          <button key={example.name} type="button" class="chip" onClick={() => evaluate(formOf(example))}>
            {example.name}
          </button>
        ))}
      </div>
      <div class="inputs">
        <section class="card">
          <h2>Logs</h2>
          <fieldset class="modes">
            <legend class="unseen">What you have</legend>
            {MODES.map(([mode, text]) => (
              <label key={mode}>
                <input
                  type="radio"
                  name="mode"
                  checked={form.mode === mode}
                  onChange={() => setForm({ ...form, mode })}
                />
                {text}
              </label>
            ))}
          </fieldset>
          {NEEDED_BOXES[form.mode].map(box)}
          {form.mode !== "request" && (
            <>
              <details>
                <summary>Outcomes in a file of their own{form.entries.labels ? " (given)" : ""}</summary>
                {box("labels")}
              </details>
              <details>
                <summary>Training rows, for overlap and drift{form.entries.training_log ? " (given)" : ""}</summary>
                {box("training_log")}
              </details>
            </>
          )}
        </section>
        {form.mode !== "request" && (
          <PolicyContext.Provider value={{ policy: form.policy, setPolicy, fault: run.fault }}>
            <section class="card">
              <h2>Fields</h2>
              <FieldsForm
                mode={form.mode}
                previews={Object.fromEntries(Object.entries(looks).map(([key, look]) => [key, look.output]))}
              />
            </section>
            <section class="card">
              <h2>Policy</h2>
              <PolicyForm />
            </section>
          </PolicyContext.Provider>
        )}
        <label class="switch card">
          <input
            type="checkbox"
            checked={form.record === true}
            onChange={() => setForm({ ...form, record: !form.record })}
          />
          <span>
            Keep a record{" "}
            <span class="caption">The report gets each input's SHA-256, so that an auditor can verify it.</span>
          </span>
        </label>
        <div class="submit">
          <button type="button" class="primary" onClick={() => evaluate(form)}>
            Evaluate
          </button>
        </div>
      </div>
      <div class="results" ref={results} tabIndex={-1}>
        {!order && <Welcome isReady={isComplete(form)} />}
        <RunView run={run}>
          {run.outcome?.shown.report?.policy.comparison === false && (
            <div class="card offer">
              <p>
                <strong>Is the difference real, or noise?</strong>{" "}
                <span class="caption">
                  The criteria read the numbers as they stand. The comparison says how sure they are.
                </span>
              </p>
              <button type="button" class="primary" onClick={addComparison}>
                Add the comparison
              </button>
            </div>
          )}
        </RunView>
      </div>
    </div>
  );
}
