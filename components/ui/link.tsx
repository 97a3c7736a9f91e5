import { ArrowRight, Download } from "lucide-react";
import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";
import { buttonStyle } from "./button";

/** Never prefetches: a table holds hundreds of links. */
export const Link = (props: ComponentProps<typeof NextLink>) => <NextLink prefetch={false} {...props} />;

export function MoreLink({ href, children }: { href: string; children: ReactNode }) {
  return (
    <Link href={href} className={buttonStyle("quiet")}>
      {children}
      <ArrowRight aria-hidden />
    </Link>
  );
}

export function CsvLink({ href, of }: { href: string; of: string }) {
  return (
    <a href={href} download aria-label={`Download ${of} as CSV`} className={buttonStyle("quiet")}>
      <Download aria-hidden />
      CSV
    </a>
  );
}
