import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } },
  test: {
    include: ["**/*.test.ts"],
    exclude: ["node_modules", ".next", ".cache", "dist", "e2e"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
