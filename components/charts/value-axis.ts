const MOST_STEPS = 5;

/** Round ticks from zero that just cover the values, as the props of an axis. */
export function valueAxis(values: (number | null)[], wholeNumbers = false) {
  const highest = values.reduce<number>((most, value) => Math.max(most, value ?? 0), 0) || 1;
  const power = 10 ** Math.floor(Math.log10(highest / MOST_STEPS));
  const round = (value: number) => Number(value.toPrecision(12));
  const steps = [1, 2, 5, 10].map((factor) => round(factor * power));
  const step = Math.max(
    steps.find((size) => round(highest / size) <= MOST_STEPS) ?? highest,
    wholeNumbers ? 1 : 0,
  );
  const count = Math.ceil(round(highest / step));
  return {
    domain: [0, round(count * step)],
    ticks: Array.from({ length: count + 1 }, (_, index) => round(index * step)),
  };
}
