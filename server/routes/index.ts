import { z } from "zod";
import { createOpenApi } from "../openapi";
import { type Route, route } from "../route";
import { catalogRoutes } from "./catalog";
import { eventRoutes } from "./events";
import { otlpRoutes } from "./otlp";
import { ratingLinkRoutes } from "./rating-links";
import { reportRoutes } from "./reports";
import { reviewRoutes } from "./review";
import { suggestRoutes } from "./suggest";

export const ROUTES: Route[] = [
  ...eventRoutes,
  ...otlpRoutes,
  ...reportRoutes,
  ...reviewRoutes,
  ...ratingLinkRoutes,
  ...suggestRoutes,
  ...catalogRoutes,
  route({
    method: "GET",
    path: "/api/health",
    role: "public",
    summary: "200 when the server is ready",
    answer: z.object({ status: z.literal("ok") }),
    handle: async () => ({ status: "ok" as const }),
  }),
  route({
    method: "GET",
    path: "/api/v1/openapi.json",
    role: "public",
    summary: "This document",
    answer: z.looseObject({ openapi: z.string() }),
    handle: async () => ({ ...createOpenApi(ROUTES) }),
  }),
];
