const WIDTH = 70;
const HEIGHT = 20;

export function Sparkline({ values }: { values: number[] }) {
  const peak = Math.max(1, ...values);
  const step = WIDTH / values.length;
  const bars = (wanted: (value: number) => boolean) =>
    values
      .map((value, index) => {
        const height = value ? Math.max(2, (value / peak) * HEIGHT) : 1;
        return wanted(value) ? `M${index * step} ${HEIGHT}v${-height}h${step - 1.5}v${height}z` : "";
      })
      .join("");
  return (
    <svg role="img" aria-label={`Loads over the period: ${values.join(", ")}`} width={WIDTH} height={HEIGHT}>
      <path d={bars((value) => value > 0)} className="fill-accent-soft" />
      <path d={bars((value) => value === 0)} className="fill-line" />
    </svg>
  );
}
