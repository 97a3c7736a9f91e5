export function Kbd({ children }: { children: string }) {
  return (
    <kbd className="inline-grid h-4.5 min-w-4.5 place-items-center rounded border border-current/30 px-1 font-sans text-xs leading-none max-md:hidden">
      {children}
    </kbd>
  );
}
