import { h, render } from "preact";
import { ShadowgateError } from "../js/api/errors.js";
import type { Request, Result } from "../js/api/types.js";
import reportStyles from "../js/report/view/report.css";
import themeStyles from "../js/report/view/theme.css";
import { App, type Subject } from "./app.js";
import controlStyles from "./controls.css";
import { Runner } from "./runner.js";
import type { Host } from "./use-run.js";

export interface ShadowGateEventMap extends HTMLElementEventMap {
  /** A verdict is on the screen. */
  verdict: CustomEvent<Result>;
  /** There is no verdict, and the reason is on the screen. */
  fault: CustomEvent<ShadowgateError>;
}

/** The whole tool, or, once `request` or `result` is set, only the verdict and its report. */
export interface ShadowGateElement extends HTMLElement {
  /** Evaluates it and shows the report. */
  request: Request | undefined;
  /** Shows a result that was computed earlier. It needs neither a worker nor WebAssembly. */
  result: Result | undefined;
  addEventListener<K extends keyof ShadowGateEventMap>(
    type: K,
    listener: (event: ShadowGateEventMap[K]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<K extends keyof ShadowGateEventMap>(
    type: K,
    listener: (event: ShadowGateEventMap[K]) => void,
    options?: boolean | EventListenerOptions,
  ): void;
  removeEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | EventListenerOptions,
  ): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "shadow-gate": ShadowGateElement;
  }
}

function checked(result: Result): Result {
  if (typeof result.promote !== "boolean" || !result.metrics)
    throw new TypeError("result must be what evaluate returns, or a saved JSON report after JSON.parse.");
  if (result.report && result.report.schema_version !== 1)
    throw new TypeError("This report comes from a later shadowgate. Update the package to show it.");
  return result;
}

function defineElement(): CustomElementConstructor {
  // A constructed sheet is no inline style to a Content Security Policy.
  const styles = new CSSStyleSheet();
  styles.replaceSync(themeStyles + reportStyles + controlStyles);

  return class extends HTMLElement {
    readonly #root = this.attachShadow({ mode: "open" });
    #subject: Subject;
    #verdict: Result | undefined;
    #host: Host | undefined;

    get request(): Request | undefined {
      return this.#subject && "request" in this.#subject ? this.#subject.request : undefined;
    }

    set request(request: Request | undefined) {
      if (request || this.request) this.#show(request ? { request } : undefined);
    }

    get result(): Result | undefined {
      return this.#subject && "result" in this.#subject ? this.#subject.result : this.#verdict;
    }

    set result(result: Result | undefined) {
      if (result || !this.request) this.#show(result ? { result: checked(result) } : undefined);
    }

    connectedCallback(): void {
      // A property that was set before the element was defined hides the accessor.
      for (const name of ["request", "result"] as const) {
        const early = Object.getOwnPropertyDescriptor(this, name);
        if (early && Reflect.deleteProperty(this, name)) this[name] = early.value;
      }
      const emit = (type: string, detail: unknown) =>
        this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
      this.#root.adoptedStyleSheets = [styles];
      this.#host = {
        runner: new Runner(!this.hasAttribute("no-worker")),
        onVerdict: (result) => {
          this.#verdict = result;
          if (result !== undefined) emit("verdict", result);
        },
        onFault: ({ code, message, location }) => emit("fault", new ShadowgateError(code, message, location)),
      };
      this.#show(this.#subject);
    }

    disconnectedCallback(): void {
      render(null, this.#root);
      this.#host?.runner.close();
      this.#host = undefined;
    }

    #show(subject: Subject): void {
      this.#subject = subject;
      this.#verdict = undefined;
      if (this.#host) render(h(App, { host: this.#host, subject }), this.#root);
    }
  };
}

// Importing this on a server, as frameworks do, has no effect.
if (typeof customElements !== "undefined" && !customElements.get("shadow-gate")) {
  customElements.define("shadow-gate", defineElement());
}
