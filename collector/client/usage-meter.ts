import { asAmount, fieldsOf } from "./host-values";
import type { Totals, Usage } from "./types";

const COUNTERS = ["inputTokens", "cachedTokens", "outputTokens"] as const;

/** One thread's model calls in one task. */
export class UsageMeter {
  /** Undefined until one is counted: a host that reports none has not made none. */
  calls: number | undefined;
  private readonly sums: Usage = {};
  private callsWithInput = 0;

  count(given: Usage | undefined): void {
    const usage = fieldsOf(given);
    this.calls = (this.calls ?? 0) + 1;
    for (const name of COUNTERS) {
      const tokens = asAmount(usage[name]);
      if (tokens === undefined) continue;
      this.sums[name] = (this.sums[name] ?? 0) + tokens;
      if (name === "inputTokens") this.callsWithInput++;
    }
    this.sums.contextWindow = asAmount(usage.contextWindow) ?? this.sums.contextWindow;
  }

  totals(given: Totals) {
    // Skills are charged for every call, so input known for only some would overstate their share.
    const input = this.callsWithInput === this.calls ? this.sums : {};
    return {
      model_calls: given.modelCalls ?? this.calls,
      input_tokens: given.inputTokens ?? input.inputTokens,
      cached_tokens: given.cachedTokens ?? input.cachedTokens,
      output_tokens: given.outputTokens ?? this.sums.outputTokens,
      context_window: given.contextWindow ?? this.sums.contextWindow,
    };
  }
}
