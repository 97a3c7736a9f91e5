import { Calendar, Keyboard } from "lucide-react";
import { useTheme } from "next-themes";
import { RANGE_DAYS, RANGES, toRange, useUrlFilters } from "../filters/url-filters";
import { useLinks } from "../filters/use-links";
import { usePages } from "../shell/pages";
import { THEMES } from "../shell/theme-switch";
import type { Command } from "./command";

/** The commands that need no search. */
export function useCommands(showShortcuts: () => void): Record<"pages" | "parts" | "actions", Command[]> {
  const links = useLinks();
  const [, changeFilters] = useUrlFilters();
  const { setTheme } = useTheme();
  const pages = usePages().flatMap(([, ofGroup]) => ofGroup);
  return {
    pages: pages.map(({ name, task: note, icon, path }) => ({ name, note, icon, href: links.page(path) })),
    parts: pages.flatMap(({ name: note, icon, parts = [] }) =>
      parts.map(([name, path, params]) => ({ name, note, icon, href: links.page(path, params) })),
    ),
    actions: [
      ...RANGES.map((range) => ({
        name: `Last ${RANGE_DAYS[range]} days`,
        note: "Period",
        icon: Calendar,
        run: () => changeFilters(toRange(range)),
      })),
      ...THEMES.map(({ value, label, icon }) => ({
        name: label,
        note: "Theme",
        icon,
        run: () => setTheme(value),
      })),
      { name: "Keyboard shortcuts", note: "Help", icon: Keyboard, run: showShortcuts },
    ],
  };
}
