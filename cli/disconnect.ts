import { Command } from "commander";
import { summarise } from "@/collector/connect/describe-changes";
import { counted } from "@/core/wording";
import { agentsNamed, approve, type ChangeOptions, withChangeOptions } from "./connect-options";
import { withHowToRun } from "./how-to-run";

export const disconnectCommand = withChangeOptions(new Command("disconnect"))
  .description("Undo connect")
  .argument("[agents...]", "default: all that are connected")
  .option("--json", "print the result as JSON")
  .action(async (names: string[], options: ChangeOptions) => {
    const { AGENTS } = await import("@/collector/agents");
    const { catchUp, sendNow } = await import("@/collector/connect/catch-up");
    const { applyChanges } = await import("@/collector/connect/changes");
    const { isConnected, planDisconnect, removeInstalled } = await import("@/collector/connect/plan");
    const { personalFolder, readProfile } = await import("@/collector/hook/profile");
    const { segmentsOf } = await import("@/collector/hook/spool");
    const machine = (await import("@/collector/connect/setup")).thisMachine();

    const connected = AGENTS.filter((agent) => isConnected(machine, agent));
    const agents = names.length > 0 ? agentsNamed(names, AGENTS) : connected;
    const others = connected.filter((agent) => !agents.includes(agent));
    const profile = readProfile(personalFolder(machine.home));
    if (profile && !options.dryRun) {
      await catchUp(profile, agents);
      await sendNow(profile);
    }

    const changes = planDisconnect(machine, agents, others);
    const applied = await approve(changes, machine.home, options);
    if (applied) {
      applyChanges(changes);
      removeInstalled(machine, agents);
    }
    const waiting = profile ? segmentsOf(profile).filter(({ kind }) => kind !== "sightings") : [];
    const unsent = waiting.reduce((sum, { count }) => sum + count, 0);

    if (options.json) {
      const report = {
        agents: agents.map(({ name }) => name),
        changes: changes.map(summarise),
        applied,
        unsent,
      };
      console.log(JSON.stringify(report));
    } else if (changes.length === 0) console.log("There is nothing to disconnect.");
    else if (!applied) console.log("Nothing was changed.");
    else {
      for (const { label } of agents) console.log(`Disconnected ${label}.`);
      const advice = `${counted(unsent, "event")} could not be sent. "skillwatch doctor --send" tries again.`;
      if (unsent > 0) console.log(withHowToRun(advice));
    }
  });
