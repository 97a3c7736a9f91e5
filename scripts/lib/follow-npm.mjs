const CHECK_EVERY_MS = 100;

/**
 * npm passes a signal to the shell that runs the script, and some shells (Debian's) die without passing it on.
 * So losing our parent counts as being told to stop.
 */
export function stopWhenNpmStops() {
  if (!process.env.npm_lifecycle_event) return;
  const parent = process.ppid;
  const watch = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(watch);
    process.kill(process.pid, "SIGTERM");
  }, CHECK_EVERY_MS).unref();
}
