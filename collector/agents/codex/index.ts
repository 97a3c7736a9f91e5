import { existsSync } from "node:fs";
import { join } from "node:path";
import { codex, codexHome } from "@/ingest/formats/codex";
import type { Agent, Machine } from "../agent";
import { addHooks, type HookFile, removeHooks } from "../command-hooks";
import { checkCodex, REVIEW_STEP } from "./checks";

const folderOf = ({ home, environment }: Machine) => codexHome(home, environment);

/** Seconds. Codex allows the last two events no more than three. */
const hookFile = (machine: Machine): HookFile => ({
  path: join(folderOf(machine), "hooks.json"),
  events: {
    SessionStart: { timeout: 10 },
    Stop: { timeout: 10 },
    SubagentStop: { timeout: 10 },
    Interrupt: { timeout: 3 },
    SessionEnd: { timeout: 3 },
  },
});

export const codexAgent: Agent = {
  name: "codex",
  label: "Codex",
  format: codex,
  nextStep: `Codex runs no hook until you have reviewed it. ${REVIEW_STEP} Rate a task with "skillwatch rate good" or "skillwatch rate bad <why>".`,
  isPresent: (machine) => existsSync(folderOf(machine)),
  connect: (setup) => addHooks(setup, hookFile(setup)),
  disconnect: (setup) => removeHooks(hookFile(setup)),
  check: (setup) => checkCodex(hookFile(setup)),
  loadCollector: async () => (await import("./collector")).collector,
};
