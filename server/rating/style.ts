/** The colours are those of app/globals.css, which this page cannot load; a test compares the two. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --canvas: #f9f9fb; --surface: #ffffff; --line: #e7e7ec; --line-strong: #c4c5ce;
  --ink: #1a1b21; --muted: #626470; --accent: #5155d4; --on-accent: #ffffff;
  --bad: #c02b35; --bad-wash: #fdeeee; --good: #16733f; --good-wash: #e9f6ee;
}
@media (prefers-color-scheme: dark) {
  :root {
    --canvas: #0d0e11; --surface: #141519; --line: #26272f; --line-strong: #4a4c58;
    --ink: #ececf1; --muted: #9d9fac; --accent: #969af8; --on-accent: #101126;
    --bad: #ff8f8f; --bad-wash: #35191c; --good: #5fcf8f; --good-wash: #12291d;
  }
}
* { box-sizing: border-box; margin: 0; }
body {
  padding: clamp(1rem, 14vw - 2.5rem, 7rem) 1rem 2rem; background: var(--canvas); color: var(--ink);
  font: 0.9375rem/1.5 "Inter Variable", Inter, system-ui, sans-serif; -webkit-font-smoothing: antialiased;
}
main {
  max-width: 28rem; margin: auto; padding: clamp(1.25rem, 5vw, 1.75rem);
  border: 1px solid var(--line); border-radius: 0.75rem; background: var(--surface);
}
main, form { display: grid; gap: 1rem; grid-template-columns: minmax(0, 1fr); }
h1 { font-size: 1.25rem; line-height: 1.4; font-weight: 600; letter-spacing: -0.01em; }
h1 + p:not(.fault) { margin-top: -0.625rem; }
p, small { color: var(--muted); }
strong { color: var(--ink); font-weight: 600; }
small { font-size: 0.8125rem; font-weight: 400; }
:focus-visible, .choice:has(:focus-visible) { outline: 2px solid var(--accent); outline-offset: 1px; }
.choice :focus-visible { outline: none; }
.choices { display: grid; grid-template-columns: 1fr 1fr; gap: 0.625rem; }
.choice {
  display: flex; gap: 0.625rem; align-items: center; padding: 0.75rem; font-weight: 500;
  border: 1px solid var(--line-strong); border-radius: 0.5rem; cursor: pointer;
}
.choice input { flex: none; width: 1rem; height: 1rem; accent-color: var(--tone); }
.choice:hover, .choice:has(:checked) { border-color: var(--tone); }
.choice:has(:checked) { background: var(--tone-wash); color: var(--tone); }
.good { --tone: var(--good); --tone-wash: var(--good-wash); }
.bad { --tone: var(--bad); --tone-wash: var(--bad-wash); }
.comment { display: grid; gap: 0.375rem; }
.comment label { font-weight: 500; }
textarea {
  width: 100%; padding: 0.5rem 0.75rem; resize: vertical; font: inherit; font-size: 1rem;
  border: 1px solid var(--line-strong); border-radius: 0.5rem; background: none; color: inherit;
}
button {
  min-height: 2.75rem; border: 1px solid transparent; border-radius: 0.5rem; cursor: pointer;
  font: inherit; font-weight: 500; background: var(--accent); color: var(--on-accent);
}
button:hover { opacity: 0.9; }
blockquote {
  padding-left: 0.75rem; border-left: 2px solid var(--line-strong);
  white-space: pre-wrap; overflow-wrap: anywhere;
}
details { padding-top: 1rem; border-top: 1px solid var(--line); }
summary { width: fit-content; color: var(--accent); font-weight: 500; cursor: pointer; }
details form { margin-top: 1rem; }
.fault { padding: 0.625rem 0.75rem; border-radius: 0.5rem; background: var(--bad-wash); color: var(--bad); }
`;
