import { Command } from "commander";
import type { Check } from "@/collector/agents/agent";
import { withHowToRun } from "./how-to-run";

export const doctorCommand = new Command("doctor")
  .description("Say what is wrong with this machine's connection, and how to mend it")
  .option("--send", "first send the events that wait")
  .option("--json", "print the result as JSON")
  .action(async ({ send, json }: { send?: boolean; json?: boolean }) => {
    const { AGENTS } = await import("@/collector/agents");
    const { catchUp, sendNow } = await import("@/collector/connect/catch-up");
    const { diagnose } = await import("@/collector/connect/diagnose");
    const { allProfiles, withKeyFrom } = await import("@/collector/hook/profile");
    const machine = (await import("@/collector/connect/setup")).thisMachine();

    for (const saved of send ? allProfiles(machine.home) : []) {
      const profile = withKeyFrom(machine.environment, saved);
      await catchUp(profile, AGENTS);
      await sendNow(profile);
    }
    const checks = await diagnose(machine, AGENTS);
    const ok = checks.every(({ status }) => status !== "problem");
    const report = checks.map(describeCheck).join("\n");
    console.log(json ? JSON.stringify({ ok, checks }) : withHowToRun(report));
    if (!ok) process.exitCode = 1;
  });

function describeCheck({ status, name, message, fix }: Check): string {
  const head = status.padEnd(9) + name.padEnd(12);
  return head + message + (fix ? `\n${" ".repeat(head.length)}${fix}` : "");
}
