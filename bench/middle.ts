const RUNS = 3;

export const median = (values: number[]) =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** The middle one of three runs, since a virtual machine now and then stands still for a second. */
export async function middleRun<Result>(
  run: () => Promise<Result>,
  figureOf: (result: Result) => number,
): Promise<Result> {
  const results: Result[] = [];
  while (results.length < RUNS) results.push(await run());
  return results.sort((a, b) => figureOf(a) - figureOf(b))[Math.floor(RUNS / 2)] as Result;
}
