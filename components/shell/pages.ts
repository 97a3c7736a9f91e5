import {
  Bell,
  Bird,
  Blocks,
  CircleAlert,
  FlaskConical,
  GitCompareArrows,
  Layers,
  LayoutDashboard,
  ListChecks,
  ListTree,
  type LucideIcon,
  MessageSquare,
  Plug,
  Scissors,
  Settings,
  TextSearch,
} from "lucide-react";
import { usePathname } from "next/navigation";
import { hasRole, type PersonRole } from "@/core/roles";
import type { Params } from "../data/client";
import { useSessionQuery } from "../data/session";

type Part = [name: string, path: string, params?: Params];

interface Page {
  path: string;
  name: string;
  icon: LucideIcon;
  /** What the docs call the work done there. The command menu finds the page by it. */
  task?: string;
  role?: Exclude<PersonRole, "viewer">;
  /** What the command menu can go to within it. */
  parts?: Part[];
}

const tabs = (path: string, names: Record<string, string>) =>
  Object.entries(names).map(([tab, name]): Part => [name, path, { tab }]);

const GROUPS: Record<string, Page[]> = {
  Watch: [
    { path: "/", name: "Overview", icon: LayoutDashboard },
    { path: "/skills", name: "Skills", icon: Blocks },
    { path: "/tasks", name: "Tasks", icon: ListTree, role: "reviewer" },
    { path: "/errors", name: "Errors", icon: CircleAlert },
    { path: "/sources", name: "Sources", task: "Connect an agent", icon: Plug },
    { path: "/alerts", name: "Alerts", icon: Bell },
  ],
  Decide: [
    {
      path: "/prune",
      name: "Prune",
      task: "Weekly review",
      icon: Scissors,
      parts: tabs("/prune", {
        changes: "Changes",
        "follow-up": "Follow-up",
        digest: "Digest",
        skills: "All verdicts",
        log: "Decision log",
      }),
    },
    {
      path: "/conflicts",
      name: "Conflicts",
      icon: GitCompareArrows,
      parts: tabs("/conflicts", { rivals: "Rivals", companions: "Companions", matrix: "Matrix" }),
    },
    { path: "/context", name: "Context", icon: Layers },
    { path: "/canaries", name: "Canaries", icon: Bird },
  ],
  Improve: [
    { path: "/findings", name: "Findings", task: "Lint", icon: ListChecks },
    { path: "/try", name: "Try a prompt", icon: TextSearch },
    {
      path: "/feedback",
      name: "Feedback",
      task: "Triage",
      icon: MessageSquare,
      role: "reviewer",
      parts: [["Skills to write", "/feedback/backlog"]],
    },
    {
      path: "/evals",
      name: "Evals",
      task: "Cases and the gate",
      icon: FlaskConical,
      role: "reviewer",
      parts: [
        ["Coverage", "/evals", { view: "coverage" }],
        ["Runs", "/evals", { view: "runs" }],
        ["Compare runs", "/evals/compare"],
        ["New case", "/evals/new"],
      ],
    },
  ],
  "Set up": [
    {
      path: "/settings",
      name: "Settings",
      icon: Settings,
      role: "admin",
      parts: tabs("/settings", { people: "People", keys: "Keys", data: "Data", audit: "Audit log" }).concat([
        ["Webhooks", "/alerts", { tab: "webhooks" }],
      ]),
    },
  ],
};

/** By group, the pages that this user may open. */
export function usePages() {
  // All show until the role is known, so that the list does not jump where there is no sign-in.
  const held = useSessionQuery().data?.role ?? "admin";
  return Object.entries(GROUPS)
    .map(([group, pages]) => [group, pages.filter(({ role }) => hasRole(held, role ?? "viewer"))] as const)
    .filter(([, pages]) => pages.length > 0);
}

export function useCurrentPage(): Page | undefined {
  const current = `/${usePathname().split("/")[1]}`;
  return Object.values(GROUPS)
    .flat()
    .find(({ path }) => path === current);
}
