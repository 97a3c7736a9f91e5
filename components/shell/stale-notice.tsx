import { notifyManager, useQueryClient } from "@tanstack/react-query";
import { useCallback, useSyncExternalStore } from "react";

/** Old figures stay on the page when a refresh fails; this says that they are old. */
export function StaleNotice() {
  const cache = useQueryClient().getQueryCache();
  const problem = useSyncExternalStore(
    useCallback((notify) => cache.subscribe(notifyManager.batchCalls(notify)), [cache]),
    () =>
      cache.findAll({ type: "active" }).find(({ state }) => state.error && state.data)?.state.error?.message,
    () => undefined,
  );
  if (!problem) return null;
  return (
    <p role="alert" className="rounded-lg bg-warn-wash px-4 py-2 text-warn">
      These figures could not be refreshed, and may be out of date. {problem}
    </p>
  );
}
