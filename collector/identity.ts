import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir, userInfo } from "node:os";
import { posix } from "node:path";
import { LIMITS } from "@/core/limits";
import type { Identity } from "@/ingest/formats/format";

/** Names the project and the user of work done in a folder, alike on every machine. Git is asked once a folder. */
export function createIdentifier(overrides: Identity = {}): (folder: string | undefined) => Identity {
  const known = new Map<string | undefined, Identity>();
  return (folder) => {
    let identity = known.get(folder);
    if (!identity) {
      const local = folder && process.platform === "win32" ? folder.replace(/^\/(\w)\//, "$1:/") : folder;
      const present = local && existsSync(local) ? local : undefined;
      identity = {
        project: overrides.project ?? (folder && projectName(folder, present))?.slice(0, LIMITS.nameLength),
        user: overrides.user ?? userName(present)?.slice(0, LIMITS.nameLength),
        automated: overrides.automated,
      };
      known.set(folder, identity);
    }
    return identity;
  };
}

/** "team/shop" for every spelling of a remote. Its host, and any password in it, stay behind. */
export function projectOfRemote(remote: string): string | undefined {
  const path = /^(?:[a-z+]+:\/\/(?:.*@)?[^/]+\/|[^/:]{2,}:(?!\/\/))([^?#]+)/i.exec(remote)?.[1];
  return path?.replace(/^\/+|(?:\.git)?\/*$/g, "").toLowerCase() || undefined;
}

function projectName(folder: string, present: string | undefined): string | undefined {
  const remotes = (present && git(present, "config", "--get-regexp", "^remote\\..*\\.url$")) ?? "";
  const [, remote] = /^remote\.origin\.url (.+)$/m.exec(remotes) ?? /^\S+ (.+)$/m.exec(remotes) ?? [];
  const fromRemote = remote && projectOfRemote(remote);
  if (fromRemote) return fromRemote;
  const root = (present && git(present, "rev-parse", "--show-toplevel")) || folder;
  // Claude Code makes its worktrees within the repository, and removes them.
  return posix.basename(root.replace(/\/\.claude\/worktrees\/.*/, "")) || undefined;
}

function userName(folder: string | undefined): string | undefined {
  const email = git(folder ?? homedir(), "config", "user.email");
  if (email) return email.toLowerCase();
  try {
    return userInfo().username;
  } catch {
    // A container's user can have no name.
    return undefined;
  }
}

function git(folder: string, ...words: string[]): string | undefined {
  try {
    const options = { encoding: "utf8", timeout: 2_000, stdio: "pipe" } as const;
    return execFileSync("git", ["-C", folder, ...words], options).trim() || undefined;
  } catch {
    return undefined;
  }
}
