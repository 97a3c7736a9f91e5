import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

const VARIANTS = {
  primary: "h-8 bg-accent px-3 text-on-accent hover:brightness-110",
  secondary: "h-8 border bg-surface px-2.5 hover:bg-wash",
  quiet: "h-7 px-2 text-muted text-xs hover:bg-wash hover:text-ink",
};

type Variant = keyof typeof VARIANTS;

/** For links that look like buttons. */
export const buttonStyle = (variant: Variant = "secondary") =>
  clsx(
    "inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium transition-colors disabled:opacity-50 [&>svg]:size-3.5",
    VARIANTS[variant],
  );

interface ButtonProps extends ComponentProps<"button"> {
  variant?: Variant;
  icon?: LucideIcon;
}

export function Button({ variant, icon: Icon, className, children, ...button }: ButtonProps) {
  return (
    <button type="button" className={clsx(buttonStyle(variant), className)} {...button}>
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}
