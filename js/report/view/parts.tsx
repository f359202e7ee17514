import type { ComponentChildren } from "preact";
import type { Finding, ModelKey } from "../../api/types.js";
import { type Standing, standingInWords, standingOf } from "../outline.js";

export const MODELS: ModelKey[] = ["production", "shadow"];
export const MODEL_NAMES: Record<ModelKey, string> = { production: "Production", shadow: "Shadow" };

// Each standing has its own shape, so that colour is never the only sign.
const ICONS: Record<Standing, string> = {
  pass: "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20ZM7.5 12.5l3 3 6-6.5",
  review: "M12 3 2 20.5h20ZM12 10v4.5M12 17.3v.2",
  block: "M8 2.5h8L21.5 8v8L16 21.5H8L2.5 16V8ZM9 9l6 6M15 9l-6 6",
  note: "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20ZM12 11v6M12 7.5v.2",
  skipped: "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20ZM8 12h8",
};

export function Icon({ standing }: { standing: Standing }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[standing]} />
    </svg>
  );
}

export function Badge({ finding }: { finding: Finding }) {
  return (
    <span class={`badge ${standingOf(finding)}`}>
      <Icon standing={standingOf(finding)} />
      {standingInWords(finding)}
    </span>
  );
}

interface CardProps {
  title: string;
  caption?: string;
  children: ComponentChildren;
}

export function Card({ title, caption, children }: CardProps) {
  return (
    <section class="card">
      <h3>{title}</h3>
      {caption && <p class="caption">{caption}</p>}
      {children}
    </section>
  );
}

export function Legend({ as, models = MODELS }: { as: "lines" | "dots"; models?: ModelKey[] }) {
  return (
    <p class="legend">
      {models.map((model) => (
        <span key={model}>
          <svg width={as === "lines" ? 24 : 14} height="14" aria-hidden="true">
            {as === "lines" ? (
              <line class={`series ${model}`} x1="0" x2="24" y1="7" y2="7" />
            ) : (
              <circle class={`dot ${model}`} cx="7" cy="7" r="4.5" />
            )}
          </svg>
          {MODEL_NAMES[model]}
        </span>
      ))}
    </p>
  );
}

/** As a length in an SVG that stretches with its column while its marks and text keep their size. */
export function percent(share: number): string {
  return `${Math.round(share * 1e4) / 100}%`;
}

/** Labelled bars on one scale. */
export function Bars({ bars }: { bars: { label: string; count: number; text: string; tone: string }[] }) {
  const most = Math.max(1, ...bars.map((bar) => bar.count));
  return (
    <dl class="bars">
      {bars.map(({ label, count, text, tone }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>
            <svg width="100%" height="12" aria-hidden="true">
              <rect class="track" width="100%" height="12" rx="3" />
              <rect
                class={`fill ${tone}`}
                width={percent(count > 0 ? Math.max(count / most, 0.012) : 0)}
                height="12"
                rx="3"
              />
            </svg>
            <span>{text}</span>
          </dd>
        </div>
      ))}
    </dl>
  );
}
