const LONG_HASH = /^[0-9a-f]{13,}$/;

export function Version({ value }: { value: string | null }) {
  if (value === null) return <span className="text-muted">unknown</span>;
  return (
    <span title={value} className="wrap-anywhere font-mono text-xs">
      {LONG_HASH.test(value) ? value.slice(0, 12) : value}
    </span>
  );
}
