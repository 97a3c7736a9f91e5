import { useWorkspace } from "../data/workspace";
import { formatDate, formatInstant } from "./format-dates";

export function Instant({ value }: { value: string }) {
  const { time_zone, today } = useWorkspace();
  return (
    <time dateTime={value} title={`Time in ${time_zone}`} className="whitespace-nowrap">
      {formatInstant(value, time_zone, today)}
    </time>
  );
}

/** null is a day that has not come: "never". */
export function Day({ value }: { value: string | null }) {
  const { today } = useWorkspace();
  if (value === null) return <span className="text-muted">Never</span>;
  return (
    <time dateTime={value} className="whitespace-nowrap">
      {value === today ? "Today" : formatDate(value, today)}
    </time>
  );
}
