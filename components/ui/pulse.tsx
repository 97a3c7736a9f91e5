/** Says that the page is listening. */
export function Pulse() {
  return (
    <span
      aria-hidden
      className="size-2 shrink-0 rounded-full bg-accent ring-4 ring-accent-wash motion-safe:animate-pulse"
    />
  );
}
