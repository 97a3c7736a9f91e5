import type { EventInput } from "@/core/events";
import { estimateTokens } from "@/core/token-estimate";
import type { Step } from "./drafts";
import type { Random } from "./random";
import type { InstalledSkill } from "./skill-traits";
import type { Agent } from "./team";
import { resourceFile } from "./texts/skill-files";

const SYSTEM_TOKENS = 13_000;
const NAME_ONLY_TOKENS = 6;
const COMPACT_AT_TOKENS = 140_000;
const KEPT_BODIES = 2;
const KEPT_BODY_TOKENS = 5_000;

/** Takes an event that happens `afterMs` after the one before. */
export type Emit = (event: EventInput, afterMs: number) => void;

/** One context window. It adds up what each model call carries, so that usage agrees with the loads. */
export class Thread {
  private bodies = new Map<string, number>();
  private conversationTokens = 0;
  private readonly listing;
  private readonly fixedTokens: number;

  constructor(
    private readonly agent: Agent,
    skills: Iterable<InstalledSkill>,
  ) {
    this.listing = [...skills]
      .filter((skill) => !skill.manualOnly)
      .map(({ name, nameOnly, listingTokens, version }) =>
        nameOnly
          ? { name, tokens: NAME_ONLY_TOKENS, version, shown: "name_only" as const }
          : { name, tokens: listingTokens, version },
      );
    this.fixedTokens = this.listing.reduce((sum, entry) => sum + entry.tokens, SYSTEM_TOKENS);
  }

  get inContext(): Set<string> {
    return new Set(this.bodies.keys());
  }

  private get size(): number {
    let tokens = this.fixedTokens + this.conversationTokens;
    for (const body of this.bodies.values()) tokens += body;
    return tokens;
  }

  list(emit: Emit): void {
    emit({ type: "skills.listed", skills: this.listing }, 1);
  }

  /** Answers the event, if the window was full enough. Only the latest bodies survive, cut short. */
  compact(): EventInput | undefined {
    if (this.size < COMPACT_AT_TOKENS) return undefined;
    const kept = [...this.bodies]
      .slice(-KEPT_BODIES)
      .map(([name, tokens]) => ({ name, tokens: Math.min(tokens, KEPT_BODY_TOKENS) }));
    this.bodies = new Map(kept.map(({ name, tokens }) => [name, tokens]));
    this.conversationTokens = 6_000;
    return { type: "context.compacted", kept, after_calls: 0 };
  }

  /** Takes the steps and then finishes the work. Answers the usage, and the time since the last event. */
  work(steps: readonly Step[], random: Random, emit: Emit) {
    const usage = { model_calls: 0, input_tokens: 0, cached_tokens: 0, output_tokens: 0 };
    let cached = this.conversationTokens > 0 ? this.size : 0;

    const callModel = (times: number): number => {
      let elapsedMs = 0;
      for (let call = 0; call < times; call++) {
        const output = random.around(260, 0.7);
        usage.model_calls += 1;
        usage.input_tokens += this.size;
        usage.cached_tokens += cached;
        usage.output_tokens += output;
        cached = this.size;
        const room = this.agent.contextWindow * 0.9 - this.size;
        this.conversationTokens += Math.max(0, Math.min(room, output + random.around(1_500, 0.8)));
        elapsedMs += 1_800 + output * 22;
      }
      return elapsedMs;
    };

    for (const step of steps) {
      const beforeFirstCall = "load" in step && (step.trigger === "user" || step.trigger === "preload");
      const elapsedMs = beforeFirstCall ? 1 : callModel(random.pick([1, 1, 1, 2]));
      emit(this.take(step, usage.model_calls, random), elapsedMs);
    }
    const closingMs = callModel(Math.min(40, random.around(5, 0.75)));
    return { usage: { ...usage, context_window: this.agent.contextWindow }, closingMs };
  }

  private take(step: Step, after_calls: number, random: Random): EventInput {
    if ("fail" in step) return { type: "skill.failed", ...step.fail };
    if ("use" in step) {
      const { use, path } = step;
      // A script is run, not read, so its text never enters the window.
      const tokens = path === use.script ? 0 : estimateTokens(resourceFile(use, path));
      this.conversationTokens += tokens;
      return { type: "skill.used", skill: use.name, path, tokens, after_calls };
    }
    const { load, trigger, parent } = step;
    const { name: skill, version, scope, bodyTokens: tokens } = load;
    if (!this.bodies.has(skill)) this.bodies.set(skill, tokens);
    const timed = trigger === "model" || trigger === "read";
    const latency_ms = timed ? random.around(load.latencyMs * this.agent.slowness) : undefined;
    return { type: "skill.loaded", skill, trigger, parent, version, scope, tokens, latency_ms, after_calls };
  }
}
