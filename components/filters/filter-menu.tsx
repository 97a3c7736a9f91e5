import { ListFilter } from "lucide-react";
import { useWorkspace } from "../data/workspace";
import { Button } from "../ui/button";
import { Chip } from "../ui/chip";
import { Popover } from "../ui/popover";
import { Select } from "../ui/select";
import { DIMENSIONS, type Dimension, useUrlFilters } from "./url-filters";

const LABELS: Record<Dimension, string> = {
  agent: "Agent",
  model: "Model",
  project: "Project",
  user: "User",
};
const TRAFFIC = { false: "People only", true: "Automated only" } as const;

export function FilterMenu() {
  const [filters, change] = useUrlFilters();
  const workspace = useWorkspace();
  return (
    <Popover
      label="Filters"
      trigger={
        <Button icon={ListFilter}>
          <span className="max-sm:sr-only">Filter</span>
        </Button>
      }
    >
      <div className="grid w-80 grid-cols-[auto_minmax(0,1fr)] items-center gap-x-4 gap-y-2 p-3">
        {DIMENSIONS.map((dimension) => {
          const chosen = filters[dimension];
          const values = new Set([...workspace[`${dimension}s`], ...(chosen ? [chosen] : [])]);
          return (
            <Select
              key={dimension}
              label={LABELS[dimension]}
              none={values.size ? "Any" : "None reported"}
              value={chosen}
              options={[...values].map((value) => ({ value, label: value }))}
              onChange={(value) => change({ [dimension]: value })}
            />
          );
        })}
        <Select
          label="Traffic"
          none="People and automation"
          value={filters.automated}
          options={(["false", "true"] as const).map((value) => ({ value, label: TRAFFIC[value] }))}
          onChange={(automated) => change({ automated })}
        />
      </div>
    </Popover>
  );
}

export function FilterChips() {
  const [filters, change] = useUrlFilters();
  return (
    <>
      {DIMENSIONS.map(
        (dimension) =>
          filters[dimension] && (
            <Chip
              key={dimension}
              label={LABELS[dimension]}
              value={filters[dimension]}
              onRemove={() => change({ [dimension]: null })}
            />
          ),
      )}
      {filters.automated && (
        <Chip
          label="Traffic"
          value={TRAFFIC[filters.automated]}
          onRemove={() => change({ automated: null })}
        />
      )}
    </>
  );
}
