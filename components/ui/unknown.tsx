/** Stands wherever a figure is not known, so that it never reads as zero. */
export function Unknown({ children = "not measured" }: { children?: string }) {
  return <span className="whitespace-nowrap font-normal text-muted text-xs tracking-normal">{children}</span>;
}
