import { attempt } from "./host-values";

type LastWork = (exitBegan: number) => void;

/** Only clients with events waiting, so that an idle one can be collected. */
const waiting = new Set<LastWork>();
let isListening = false;
let exitBegan: number | undefined;

/** One listener for all clients. Signals stay the host's: listening to one would stop it from killing. */
export function listenForExit(): void {
  if (isListening) return;
  isListening = true;
  process.on("exit", () => {
    exitBegan ??= performance.now();
    for (const work of waiting) runAtExit(work);
  });
}

/** At once if the exit has begun, as when the host records an event in an exit listener of its own. */
export function runAtExit(work: LastWork): void {
  const began = exitBegan;
  if (began === undefined) waiting.add(work);
  else attempt(() => work(began));
}

export function cancelAtExit(work: LastWork): void {
  waiting.delete(work);
}
