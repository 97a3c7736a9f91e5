interface InlineBarProps {
  /** What the full width stands for. */
  max: number;
  value: number | null;
  /** Drawn after the value, in a softer colour. */
  rest?: number | null;
}

/** Only a picture of the figure beside it. */
export function InlineBar({ max, value, rest }: InlineBarProps) {
  const width = (part: number) => ({ width: `max(2px, ${(part / max) * 100}%)` });
  return (
    <div aria-hidden className="flex h-1.5 w-full overflow-hidden rounded-full bg-wash">
      {!!value && <div className="bg-accent" style={width(value)} />}
      {!!rest && <div className="bg-accent-soft" style={width(rest)} />}
    </div>
  );
}
