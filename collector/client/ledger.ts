import { callHost } from "./host-values";
import type { ClientOptions, Problem } from "./types";

/** Accounts for the events that have left the queue, and tells the host what went wrong. */
export class Ledger {
  sent = 0;
  dropped = 0;
  lastProblem: Problem | undefined;
  private isReporting = false;

  constructor(private readonly onProblem: ClientOptions["onProblem"]) {}

  report(reason: Problem["reason"], message: string, dropped = 0): void {
    this.dropped += dropped;
    this.lastProblem = { reason, message, dropped };
    // A callback that records an event into a full queue would otherwise never return.
    if (!this.onProblem || this.isReporting) return;
    this.isReporting = true;
    callHost(this.onProblem, { ...this.lastProblem });
    this.isReporting = false;
  }
}
