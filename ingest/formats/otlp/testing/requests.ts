import { at } from "@/analytics/testing/workbench";

const anyValue = (value) => {
  if (Array.isArray(value)) return { arrayValue: { values: value.map(anyValue) } };
  if (typeof value === "object") return { stringValue: JSON.stringify(value) };
  if (typeof value === "number")
    return Number.isInteger(value) ? { intValue: value } : { doubleValue: value };
  return typeof value === "boolean" ? { boolValue: value } : { stringValue: value };
};

const pairs = (fields: object) =>
  Object.entries(fields).flatMap(([key, value]) =>
    value === undefined ? [] : { key, value: anyValue(value) },
  );

const nanoseconds = (seconds: number) => `${Math.round(at(seconds))}000000`;

export const log = (seconds: number, name: string, fields = {}, more = {}) => ({
  timeUnixNano: nanoseconds(seconds),
  attributes: pairs({ "event.name": name, ...fields }),
  ...more,
});

export const span = (from: number, to: number, name: string, fields = {}, more = {}) => ({
  name,
  startTimeUnixNano: nanoseconds(from),
  endTimeUnixNano: nanoseconds(to),
  attributes: pairs(fields),
  ...more,
});

const resourceOf = (service: string, fields: object) => ({
  attributes: pairs({ "service.name": service, ...fields }),
});

export const logs = (service: string, logRecords: unknown[], resource = {}) => ({
  resourceLogs: [{ resource: resourceOf(service, resource), scopeLogs: [{ logRecords }] }],
});

export const traces = (service: string, spans: unknown[], resource = {}) => ({
  resourceSpans: [{ resource: resourceOf(service, resource), scopeSpans: [{ spans }] }],
});

export const claudeLog = (seconds: number, name: string, fields = {}) =>
  log(seconds, name, { "session.id": "s", "prompt.id": "p", ...fields });

export const codexLog = (seconds: number, name: string, fields = {}) =>
  log(seconds, `codex.${name}`, { "conversation.id": "s", ...fields });

/** A command of 100 ms that ends at this time. */
export const codexCommand = (seconds: number, cmd: string, output = "", exitCode = 0) =>
  codexLog(seconds, "tool_result", {
    tool_name: "exec_command",
    success: "true",
    duration_ms: "100",
    arguments: { cmd },
    output: `Wall time: 0.1 seconds\nProcess exited with code ${exitCode}\nOriginal token count: 40\nOutput:\n${output}`,
  });
