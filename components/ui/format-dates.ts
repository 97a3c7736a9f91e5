const formats = new Map<string, Intl.DateTimeFormat>();

// Making a format costs a hundred times as much as using one.
function formatter(options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat {
  const key = JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.DateTimeFormat("en-US", options);
  formats.set(key, format);
  return format;
}

const DATE = { month: "short", day: "numeric" } as const;
const CLOCK = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" } as const;

const yearUnlessCurrent = (year: string, today?: string) =>
  today && !today.startsWith(year.slice(0, 4)) ? ({ year: "numeric" } as const) : {};

/** Given `today`, a date of another year names its year. */
export const formatDate = (date: string, today?: string) =>
  formatter({ ...DATE, ...yearUnlessCurrent(date, today), timeZone: "UTC" }).format(new Date(date));

export const formatWeekday = (date: string) =>
  formatter({ ...DATE, weekday: "short", timeZone: "UTC" }).format(new Date(date));

export function formatPeriod(from: string, to: string, today: string): string {
  if (from === to) return formatDate(to, today);
  const oneYear = from.slice(0, 4) === to.slice(0, 4);
  return `${formatDate(from, oneYear ? undefined : today)} – ${formatDate(to, today)}`;
}

export function formatInstant(instant: string, timeZone: string, today: string): string {
  const time = new Date(instant);
  const year = formatter({ year: "numeric", timeZone }).format(time);
  return formatter({ ...DATE, ...CLOCK, ...yearUnlessCurrent(year, today), timeZone }).format(time);
}

export const formatClock = (instant: string, timeZone: string) =>
  formatter({ ...CLOCK, second: "2-digit", timeZone }).format(new Date(instant));
