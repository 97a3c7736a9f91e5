import type { Agent } from "./agent";
import { claudeCodeAgent } from "./claude-code";
import { codexAgent } from "./codex";
import { geminiAgent } from "./gemini";
import { opencodeAgent } from "./opencode";

export const AGENTS: readonly Agent[] = [claudeCodeAgent, codexAgent, geminiAgent, opencodeAgent];
