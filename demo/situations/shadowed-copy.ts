import { estimateTokens } from "@/core/token-estimate";
import { versionOfSkillFile } from "@/core/version-hash";
import type { Situation } from "../drafts";

const NAME = "api-conventions";

const STALE_CHECKOUTS = ["dev-02", "dev-15", "dev-18"];

const command = `---
description: Applies the conventions of the payments API. Use when the user adds an endpoint.
---

# API conventions

1. Page lists with an offset and a limit.
2. Send amounts as decimal strings.
`;

const stale = { version: versionOfSkillFile(command), bodyTokens: estimateTokens(command) };

/** A command that became a skill was never deleted, and some people's checkouts still load it. */
export const shadowedCopy: Situation = {
  name: "shadowed-copy",
  files: [{ repository: "payments-api", path: `.claude/commands/${NAME}.md`, text: command }],
  editSession({ member, skills }) {
    const skill = skills.get(NAME);
    if (skill && STALE_CHECKOUTS.includes(member.handle)) skills.set(NAME, { ...skill, ...stale });
  },
};
