import { Popover as Radix } from "radix-ui";
import type { ReactNode } from "react";

interface PopoverProps extends Radix.PopoverProps {
  label: string;
  trigger: ReactNode;
  align?: "center" | "end";
}

export function Popover({ label, trigger, align = "end", children, ...root }: PopoverProps) {
  return (
    <Radix.Root {...root}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          aria-label={label}
          align={align}
          sideOffset={6}
          collisionPadding={12}
          className="floating max-w-[calc(100vw-24px)] outline-none"
        >
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
