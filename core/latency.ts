/** The bars of the latency histogram start at these; no bucket straddles one. */
export const BAR_EDGES_MS = [
  0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 1e4, 2e4, 5e4, 1e5, 1e11,
] as const;

/** A bucket ends within 4% of where it starts, which bounds the error of a percentile. */
const BUCKET_RATIO = 1.04;
const BUCKETS_PER_BAR = 1_000;
const SMALLEST_MS = 0.001;

export function latencyBucket(ms: number): number {
  if (ms < SMALLEST_MS) return 0;
  const bar = BAR_EDGES_MS.findLastIndex((edge) => edge <= ms);
  const start = BAR_EDGES_MS[bar] || SMALLEST_MS;
  return bar * BUCKETS_PER_BAR + 1 + Math.floor(Math.log(ms / start) / Math.log(BUCKET_RATIO));
}

export const barOfBucket = (bucket: number): number => Math.floor(bucket / BUCKETS_PER_BAR);

export interface LatencyBucket {
  bucket: number;
  /** Loads. */
  facts: number;
  micros: number;
}

/** Nearest rank, answered by the bucket's mean: exact wherever a bucket holds one value. */
export function summariseLatency(buckets: readonly LatencyBucket[] = []) {
  const sorted = buckets.toSorted((a, b) => a.bucket - b.bucket);
  const samples = sorted.reduce((sum, { facts }) => sum + facts, 0);

  function percentile(percent: number): number | null {
    let rank = Math.ceil((samples * percent) / 100);
    for (const { facts, micros } of sorted) {
      rank -= facts;
      if (rank <= 0) return Math.round(micros / facts) / 1000;
    }
    return null;
  }

  return { latency_p50_ms: percentile(50), latency_p95_ms: percentile(95), latency_samples: samples };
}
