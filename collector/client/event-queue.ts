/** Well within the server's limits, and under the 1 MB that proxies commonly allow. */
export const BATCH_LIMITS = { events: 500, bytes: 512 * 1024 } as const;

export interface Batch {
  body: string;
  size: number;
}

/** Events, already JSON, that the server has not yet answered for. Those in flight still count. */
export class EventQueue {
  /** How many have ever left. */
  removed = 0;
  private readonly entries: { json: string; bytes: number }[] = [];
  private bytes = 0;
  private batchBytes: number = BATCH_LIMITS.bytes;

  constructor(private readonly limits: { events: number; bytes: number }) {}

  get size(): number {
    return this.entries.length;
  }

  /** Worth sending now: a batch is full, or waiting longer would risk drops. */
  get isRipe(): boolean {
    const { events, bytes } = this.limits;
    return (
      this.size >= Math.min(BATCH_LIMITS.events, events / 2) ||
      this.bytes >= Math.min(this.batchBytes, bytes / 2)
    );
  }

  /** False if there is no room. The newcomer gives way, so the tasks that are queued stay whole. */
  add(json: string): boolean {
    const bytes = Buffer.byteLength(json) + 1;
    if (this.size + 1 > this.limits.events || this.bytes + bytes > this.limits.bytes) return false;
    this.entries.push({ json, bytes });
    this.bytes += bytes;
    return true;
  }

  nextBatch(): Batch {
    const events: string[] = [];
    let total = 1;
    for (const { json, bytes } of this.entries.slice(0, BATCH_LIMITS.events)) {
      total += bytes;
      if (total > this.batchBytes && events.length > 0) break;
      events.push(json);
    }
    return { body: `[${events.join(",")}]`, size: events.length };
  }

  /** For a proxy that allows less than the server does. */
  shrinkBatchesBelow({ body }: Batch): void {
    this.batchBytes = Buffer.byteLength(body) / 2;
  }

  remove(count: number): void {
    for (const { bytes } of this.entries.splice(0, count)) {
      this.bytes -= bytes;
      this.removed++;
    }
  }
}
