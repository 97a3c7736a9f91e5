import { join } from "node:path";
import { type Format, isObject } from "../format";
import { openChat } from "./reader";
import type { ChatState } from "./state";

/** GEMINI_CLI_HOME stands for the home folder, not for `.gemini` itself. */
export const geminiHome = (home: string, environment: Record<string, string | undefined>) =>
  join(environment.GEMINI_CLI_HOME || home, ".gemini");

/** Gemini CLI's chats: a record a line, or in older versions one JSON document. */
export const gemini: Format<ChatState> = {
  name: "gemini",
  label: "Gemini CLI session",
  recognises: (record) =>
    isObject(record) && typeof record.sessionId === "string" && typeof record.projectHash === "string",
  open: openChat,
  defaultFolder: (home, environment) => join(geminiHome(home, environment), "tmp"),
  sessionPaths: (folder, list) => list(folder).map((project) => join(folder, project, "chats")),
};
