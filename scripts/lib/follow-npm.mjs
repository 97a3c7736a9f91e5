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

  // Ctrl-C reaches the shell and us alike, and a second signal would cut the shutdown short.
  for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM"])) {
    process.prependOnceListener(signal, () => {
      clearInterval(watch);
      if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
    });
  }
}
