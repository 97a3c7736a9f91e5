"use client";

import { useSkillFilter } from "../filters/skill-filter";
import { ReportPage } from "../shell/report-page";
import { plural } from "../ui/format-numbers";
import { CsvLink } from "../ui/link";
import { ListTable } from "../ui/list-table";
import { Toolbar, Total } from "../ui/panel";
import { causeOf, ERROR_COLUMNS, NO_FAILURES } from "./error-columns";
import { useErrors } from "./use-errors";

export function ErrorsPage() {
  const { skill, chip } = useSkillFilter();
  return (
    <ReportPage title="Errors" lead="What breaks, since when, and in which version." chips={chip}>
      <Errors skill={skill} />
    </ReportPage>
  );
}

function Errors({ skill }: { skill: string | undefined }) {
  const errors = useErrors(skill);
  return (
    <>
      <Toolbar end={<CsvLink href={errors.csv} of="errors" />}>
        <Total>{errors.data && plural(errors.data.total, "cause")}</Total>
      </Toolbar>
      <div className="card">
        <ListTable
          label="Errors"
          report={errors}
          columns={ERROR_COLUMNS}
          rowKey={causeOf}
          empty={NO_FAILURES}
        />
      </div>
    </>
  );
}
