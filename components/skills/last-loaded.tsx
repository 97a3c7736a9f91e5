import { isNarrowed, useUrlFilters } from "../filters/url-filters";
import { Day } from "../ui/time";

/** The day ignores the filters, which would mislead beside figures that heed them. */
export function LastLoaded({ day }: { day: string | null }) {
  const [filters] = useUrlFilters();
  return (
    <>
      <Day value={day} />
      {day && isNarrowed(filters) && <span className="inline-block pl-1 text-muted text-xs"> by anyone</span>}
    </>
  );
}
