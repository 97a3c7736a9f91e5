import type { Agent } from "./agent";
import { claudeCodeAgent } from "./claude-code";

export const AGENTS: readonly Agent[] = [claudeCodeAgent];
