import { ArrowRight, Download } from "lucide-react";
import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";
import { buttonStyle } from "./button";

/** Never prefetches: a table holds hundreds of links. */
export const Link = (props: ComponentProps<typeof NextLink>) => <NextLink prefetch={false} {...props} />;

/** On a phone a `nav` is one row that scrolls; as a link's `ref`, this keeps that link in sight. */
export function centre(link: HTMLAnchorElement | null) {
  const row = link?.closest("nav");
  if (link && row) row.scrollLeft = link.offsetLeft - (row.clientWidth - link.clientWidth) / 2;
}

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
