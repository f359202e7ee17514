import { useId, useRef, useState } from "preact/hooks";
import type { ErrorData } from "../../js/api/errors.js";
import type { Preview } from "../../js/api/types.js";
import { formatNumber, inert } from "../../js/report/outline.js";
import { FaultMessage } from "../fault-message.js";
import { RowTable } from "../row-table.js";
import { SmallButton } from "../small-button.js";
import { FileButton } from "./file-button.js";
import { droppedFiles, type Picked } from "./files.js";
import { type BoxKey, type Entry, MOST_EDITABLE_CHARACTERS } from "./form.js";

const BOXES: Record<BoxKey, { label: string; owner: string; hint: string }> = {
  production_log: {
    label: "Production log",
    owner: "production",
    hint: "Paste or drop JSON, JSON Lines, CSV or Parquet\n\ninput_id,prediction,actual,latency_ms\n1,1,1,15",
  },
  shadow_log: { label: "Shadow log", owner: "the shadow", hint: "The same requests, as the new model answered them" },
  log: {
    label: "Log of both models",
    owner: "both models",
    hint: "A column for each model, a field that says whose row it is, or counts from shadowgate sql",
  },
  labels: { label: "Labels", owner: "the outcomes", hint: "input_id,actual\n1,1" },
  training_log: { label: "Training rows", owner: "the training", hint: "The features that the shadow was trained on" },
  request: {
    label: "Request",
    owner: "the whole",
    hint: '{"production_log": [...], "shadow_log": [...], "criteria": {...}}',
  },
};

const SHOWN_FIELDS = 40;

function formatSize(bytes: number): string {
  const step = Math.min(3, Math.floor(Math.log10(Math.max(bytes, 1)) / 3));
  return `${formatNumber(bytes / 1000 ** step, 3)} ${["bytes", "kB", "MB", "GB"][step]}`;
}

function PreviewTable({ preview, owner }: { preview: Preview; owner: string }) {
  const fields = preview.fields.slice(0, SHOWN_FIELDS);
  const heads = fields.map(({ name, type }) => [
    inert(name),
    <div key={name} class="caption">
      {type}
    </div>,
  ]);
  const rows = fields[0]?.first.map((_, row) => fields.map(({ first }) => first[row] ?? null)) ?? [];
  return (
    <details class="preview">
      <summary>
        {preview.fields.length} fields: {inert(fields.map((field) => field.name).join(", "))}
      </summary>
      <RowTable name={`The first rows of ${owner}`} heads={heads} rows={rows} />
    </details>
  );
}

function selectLine(box: HTMLTextAreaElement, line: number): void {
  const lines = box.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  box.scrollTop = ((line - 2) / lines.length) * box.scrollHeight;
}

interface LogBoxProps {
  name: BoxKey;
  entry: Entry | undefined;
  preview: Preview | undefined;
  fault: ErrorData | undefined;
  onText(text: string, isPasted: boolean): void;
  onFiles(picked: Picked[]): void;
}

export function LogBox({ name, entry = "", preview, fault, onText, onFiles }: LogBoxProps) {
  const id = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  const [isTarget, setTarget] = useState(false);
  const { label, owner, hint } = BOXES[name];
  const line = typeof entry === "string" ? fault?.location.line : undefined;

  const onPaste = (event: ClipboardEvent) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (text.length <= MOST_EDITABLE_CHARACTERS || !box.current) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = box.current;
    onText(value.slice(0, selectionStart) + text + value.slice(selectionEnd), true);
  };
  const onDragOver = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setTarget(true);
  };
  const onDrop = async (event: DragEvent) => {
    setTarget(false);
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    onFiles(await droppedFiles(event.dataTransfer));
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the buttons inside do what dropping does
    <div
      class={isTarget ? "box target" : "box"}
      onDragOver={onDragOver}
      onDragLeave={() => setTarget(false)}
      onDrop={onDrop}
    >
      <div class="row">
        {typeof entry === "string" ? <label for={id}>{label}</label> : <strong>{label}</strong>}
        <FileButton
          text="File…"
          label={`File… for ${owner}`}
          picks={name === "request" ? "file" : "files"}
          onPick={onFiles}
        />
        {name !== "request" && (
          <FileButton text="Folder…" label={`Folder… for ${owner}`} picks="folder" onPick={onFiles} />
        )}
      </div>
      {typeof entry === "string" ? (
        <textarea
          ref={box}
          id={id}
          rows={name === "request" ? 12 : 5}
          value={entry}
          placeholder={hint}
          spellcheck={false}
          autocomplete="off"
          wrap={entry ? "off" : "soft"}
          aria-invalid={fault !== undefined}
          aria-describedby={fault && `${id}-fault`}
          onPaste={onPaste}
          onInput={(event) =>
            onText(event.currentTarget.value, event.inputType !== "insertText" || event.data?.length !== 1)
          }
        />
      ) : (
        <div class="held">
          <span>
            <strong>{inert(entry.name)}</strong> <span class="caption">{formatSize(entry.size)}</span>
          </span>
          <SmallButton aria-label={`Remove the data of ${owner}`} onClick={() => onText("", false)}>
            Remove
          </SmallButton>
        </div>
      )}
      {fault && <FaultMessage fault={fault} id={`${id}-fault`} />}
      {line !== undefined && (
        <SmallButton onClick={() => box.current && selectLine(box.current, line)}>Show line {line}</SmallButton>
      )}
      {preview && preview.fields.length > 0 && <PreviewTable preview={preview} owner={owner} />}
    </div>
  );
}
