const ignore = () => {};

/** Ends every wait on the caller's input when the signal aborts, and closes the sources that are open. */
export class Cancellation {
  readonly signal: AbortSignal | undefined;
  readonly #stops = new Set<() => void>();

  constructor(signal?: AbortSignal) {
    this.signal = signal;
    signal?.addEventListener("abort", this.end);
  }

  /** Must be called once the work is over, since gzip reads ahead and may still be waiting. */
  readonly end = (): void => {
    this.signal?.removeEventListener("abort", this.end);
    for (const stop of this.#stops) stop();
  };

  /** The items of a source. `close` is called once, unless the source has run out. */
  async *read<T>(next: () => Promise<IteratorResult<T, unknown>>, close: () => unknown): AsyncGenerator<T> {
    const { signal } = this;
    let isOpen = true;
    let interrupt: (reason: unknown) => void = ignore;
    // Promise.race would keep a reaction for every item, until the signal aborts.
    const wait = <Value>(pending: Promise<Value>) =>
      signal === undefined
        ? pending
        : new Promise<Value>((resolve, reject) => {
            interrupt = reject;
            if (signal.aborted) reject(signal.reason);
            Promise.resolve(pending).then(resolve, reject);
          });
    const closeOnce = async () => {
      if (!isOpen) return;
      isOpen = false;
      await close();
    };
    const stop = () => {
      if (signal?.aborted) interrupt(signal.reason);
      closeOnce().catch(ignore);
    };
    this.#stops.add(stop);
    try {
      for (let item = await wait(next()); !item.done; item = await wait(next())) yield item.value;
      isOpen = false;
    } finally {
      await wait(closeOnce()).catch(ignore);
      this.#stops.delete(stop);
    }
  }

  iterate<T>(source: AsyncIterable<T> & { destroy?: () => void }): AsyncGenerator<T> {
    const items = source[Symbol.asyncIterator]();
    const close = () => {
      // The iterator of a Node stream would first wait for the read that has stalled.
      if (this.signal?.aborted) source.destroy?.();
      return items.return?.();
    };
    return this.read(() => items.next(), close);
  }
}
