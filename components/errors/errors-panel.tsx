import { useLinks } from "../filters/use-links";
import { ListPanel } from "../ui/list-panel";
import { causeOf, ERROR_COLUMNS, NO_FAILURES } from "./error-columns";
import { useTopErrors } from "./use-errors";

export function ErrorsPanel({ skill }: { skill?: string }) {
  return (
    <ListPanel
      label="Failures by cause"
      report={useTopErrors(skill)}
      more={{ href: useLinks().page("/errors", { skill }), label: "All errors" }}
      columns={ERROR_COLUMNS}
      rowKey={causeOf}
      empty={NO_FAILURES}
    />
  );
}
