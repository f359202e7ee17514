import { useRef } from "preact/hooks";
import { SmallButton } from "../small-button.js";
import { type Picked, pickedFrom } from "./files.js";

interface FileButtonProps {
  text: string;
  /** The full name for a screen reader, where several buttons have the same text. */
  label?: string;
  picks: "file" | "files" | "folder";
  onPick(picked: Picked[]): void;
}

export function FileButton({ text, label, picks, onPick }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  const open = () => {
    if (!input.current) return;
    input.current.webkitdirectory = picks === "folder";
    input.current.click();
  };
  return (
    <>
      <SmallButton aria-label={label} onClick={open}>
        {text}
      </SmallButton>
      <input
        ref={input}
        type="file"
        hidden
        multiple={picks === "files"}
        onChange={({ currentTarget }) => {
          const picked = pickedFrom(currentTarget.files);
          // So that picking the same file again is a change.
          currentTarget.value = "";
          if (picked.length > 0) onPick(picked);
        }}
      />
    </>
  );
}
