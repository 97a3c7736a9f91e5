import { caseExportQuery, caseList, evalCase } from "@/core/api/cases";
import { paging } from "@/core/api/common";
import { feedbackItem, feedbackQuery, feedbackQueue, promotion, statusChange } from "@/core/api/feedback";
import { exportCases } from "@/evals/export-cases";
import { deleteCase, promoteFeedback } from "@/review/cases";
import { setFeedbackStatus } from "@/review/triage";
import { Download, route } from "../route";
import { listRoute } from "./list-route";

export const reviewRoutes = [
  listRoute("feedback", {
    role: "reviewer",
    summary: "Feedback, newest first",
    query: feedbackQuery,
    answer: feedbackQueue,
  }),
  route({
    method: "POST",
    path: "/api/v1/feedback/{id}/promote",
    role: "reviewer",
    summary: "Make a feedback item's eval case, or change it",
    body: promotion,
    answer: evalCase,
    handle: ({ services, parts: [id = ""], body, actor, now }) =>
      promoteFeedback(services.store, id, body, { actor, now }),
  }),
  route({
    method: "POST",
    path: "/api/v1/feedback/{id}/status",
    role: "reviewer",
    summary: "Dismiss a feedback item, or open it again",
    body: statusChange,
    answer: feedbackItem,
    handle: ({ services, parts: [id = ""], body, actor, now }) =>
      setFeedbackStatus(services.store, id, body.status, { actor, now }),
  }),
  listRoute("cases", { role: "reviewer", summary: "The eval set", query: paging, answer: caseList }),
  route({
    method: "GET",
    path: "/api/v1/cases/export",
    role: "reviewer",
    summary: "The eval set as a file",
    query: caseExportQuery,
    async handle({ services, query }) {
      const cases = await services.store.read(({ decisions }) => decisions.allCases());
      const { name, contentType, text } = exportCases(cases, query.format);
      return new Download(name, contentType, [text]);
    },
  }),
  route({
    method: "DELETE",
    path: "/api/v1/cases/{id}",
    role: "reviewer",
    summary: "Delete a case, and open its feedback again",
    answer: evalCase,
    handle: ({ services, parts: [id = ""], actor, now }) => deleteCase(services.store, id, { actor, now }),
  }),
];
