import { type Answer, backoffMs, bodyOf, describeAnswer, isTemporary, retryAfterMs } from "./answer";
import { cancelAtExit, listenForExit, runAtExit } from "./at-exit";
import type { Endpoint } from "./endpoint";
import { type Batch, EventQueue } from "./event-queue";
import { asAmount, asText, fieldsOf, ignore } from "./host-values";
import type { Ledger } from "./ledger";
import { post } from "./post";
import { blockUntil, postBlocking } from "./post-blocking";
import type { ClientOptions, Stats } from "./types";

const PATH = "/api/v1/events";

const DEFAULTS = {
  flushIntervalMs: 1_000,
  exitTimeoutMs: 3_000,
  maxQueueEvents: 20_000,
  maxQueueBytes: 16 * 1024 * 1024,
};
const FLUSH_TIMEOUT_MS = 5_000;
/** Node runs a longer timer at once, and prints a warning. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** A batch that makes the server fail every time must not hold up all that follow it. */
const SERVER_FAULTS_PER_BATCH = 5;

/** Sends the queue in order, a batch at a time. Only a flush that the host awaits keeps the process alive. */
export class Outbox {
  private readonly queue: EventQueue;
  private readonly flushIntervalMs: number;
  private readonly exitTimeoutMs: number;
  private readonly flushes = new Set<{ upTo: number; finish(): void }>();
  private next: { at: number; timer: NodeJS.Timeout } | undefined;
  private state: "idle" | "sending" | "exiting" | "closed" = "idle";
  private failures = 0;
  private serverFaults = 0;
  /** Our own pause, which a flush may cut short, and the server's, which it may not. */
  private backoffUntil = 0;
  private retryAfter = 0;

  /** `endpoint` is a string where there is none, and says why. */
  constructor(
    private readonly endpoint: Endpoint | string,
    private readonly ledger: Ledger,
    options: ClientOptions,
  ) {
    const setting = (name: keyof typeof DEFAULTS) => asAmount(options[name]) ?? DEFAULTS[name];
    this.queue = new EventQueue({ events: setting("maxQueueEvents"), bytes: setting("maxQueueBytes") });
    this.flushIntervalMs = setting("flushIntervalMs");
    this.exitTimeoutMs = setting("exitTimeoutMs");
    listenForExit();
  }

  stats(): Stats {
    const { sent, dropped, lastProblem } = this.ledger;
    return {
      sent,
      queued: this.queue.size,
      dropped,
      ...(lastProblem && { lastProblem: { ...lastProblem } }),
    };
  }

  add(json: string): void {
    if (typeof this.endpoint === "string") this.ledger.report("invalid", this.endpoint, 1);
    else if (this.state === "closed") this.ledger.report("closed", "The client is closed.", 1);
    else if (!this.queue.add(json)) this.ledger.report("queue_full", "The queue has no room.", 1);
    else {
      runAtExit(this.sendAtExit);
      this.schedule(this.queue.isRipe ? 0 : this.flushIntervalMs);
    }
  }

  /** Waits for the events queued so far, not for those that a busy host adds meanwhile. */
  flush(timeoutMs?: number): Promise<Stats> {
    if (this.queue.size === 0) return Promise.resolve(this.stats());
    return new Promise((resolve) => {
      const finish = () => {
        clearTimeout(timer);
        this.flushes.delete(flush);
        resolve(this.stats());
      };
      const timer = setTimeout(finish, Math.min(asAmount(timeoutMs) ?? FLUSH_TIMEOUT_MS, LONGEST_TIMER_MS));
      const flush = { upTo: this.queue.removed + this.queue.size, finish };
      this.flushes.add(flush);
      this.backoffUntil = 0;
      this.schedule(0);
    });
  }

  async close(timeoutMs?: number): Promise<Stats> {
    await this.flush(timeoutMs);
    this.abandon("The client was closed before the server took these events.");
    return this.stats();
  }

  private schedule(delayMs: number): void {
    if (this.state !== "idle" || this.queue.size === 0) return;
    const now = performance.now();
    const at = Math.max(now + delayMs, this.backoffUntil, this.retryAfter);
    if (this.next && this.next.at <= at) return;
    clearTimeout(this.next?.timer);
    const waitMs = Math.min(Math.ceil(at - now), LONGEST_TIMER_MS);
    this.next = { at, timer: setTimeout(() => this.send().catch(ignore), waitMs).unref() };
  }

  private async send(): Promise<void> {
    this.next = undefined;
    if (this.state !== "idle" || typeof this.endpoint === "string") return;
    this.state = "sending";
    const batch = this.queue.nextBatch();
    const wasAll = batch.size === this.queue.size;
    const answer = await post(this.endpoint, PATH, batch.body);
    if (this.state !== "sending") return;
    const isSettled = this.settle(batch, answer, this.endpoint.url);
    if (this.state === "sending") this.state = "idle";
    const canWait = isSettled && wasAll && !this.queue.isRipe && this.flushes.size === 0;
    this.schedule(canWait ? this.flushIntervalMs : 0);
  }

  /** A batch in flight is sent again: its ids make that harmless. */
  private readonly sendAtExit = (exitBegan: number): void => {
    const { endpoint } = this;
    if (this.state === "exiting" || typeof endpoint === "string") return;
    this.state = "exiting";
    this.backoffUntil = 0;
    const deadline = exitBegan + this.exitTimeoutMs;
    while (this.queue.size > 0) {
      const at = Math.max(performance.now(), this.backoffUntil, this.retryAfter);
      if (at >= deadline) break;
      blockUntil(at);
      const batch = this.queue.nextBatch();
      const answer = postBlocking(endpoint, PATH, batch.body, deadline);
      this.settle(batch, answer, endpoint.url);
      // A server that is down is not waited for.
      if (answer.status === 0) break;
    }
    if (this.queue.size > 0) this.abandon("The process ended before the server took these events.");
    else this.state = "idle";
  };

  /** True if the batch has left the queue, whether stored or dropped. */
  private settle(batch: Batch, answer: Answer, url: string): boolean {
    if (answer.status === 413 && batch.size > 1) {
      this.queue.shrinkBatchesBelow(batch);
      return false;
    }
    if (answer.status === 500) this.serverFaults++;
    if (isTemporary(answer) && this.serverFaults < SERVER_FAULTS_PER_BATCH) {
      this.backoffUntil = performance.now() + backoffMs(++this.failures);
      this.retryAfter = performance.now() + retryAfterMs(answer);
      this.ledger.report("unavailable", describeAnswer(answer, url));
      return false;
    }
    this.failures = 0;
    this.serverFaults = 0;
    this.queue.remove(batch.size);
    this.account(batch, answer, url);
    this.release();
    return true;
  }

  private account(batch: Batch, answer: Answer, url: string): void {
    const { accepted, rejected } = bodyOf<{ accepted: number; rejected: { message: string }[] }>(answer);
    if (![200, 400].includes(answer.status) || typeof accepted !== "number" || !Array.isArray(rejected)) {
      this.ledger.report("refused", describeAnswer(answer, url), batch.size);
      return;
    }
    const rejections = rejected.slice(0, batch.size);
    this.ledger.sent += batch.size - rejections.length;
    for (const rejection of rejections) {
      this.ledger.report("rejected", asText(fieldsOf(rejection).message) ?? "The event is not valid.", 1);
    }
  }

  private abandon(message: string): void {
    const left = this.queue.size;
    this.state = "closed";
    clearTimeout(this.next?.timer);
    this.queue.remove(left);
    if (left > 0) this.ledger.report("closed", message, left);
    this.release();
  }

  private release(): void {
    if (this.queue.size === 0) cancelAtExit(this.sendAtExit);
    for (const flush of this.flushes) if (flush.upTo <= this.queue.removed) flush.finish();
  }
}
