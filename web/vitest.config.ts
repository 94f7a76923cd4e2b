import { defineConfig } from "vitest/config";

/** Every wait ends as soon as its condition holds, so the limits are generous for slow machines. */
const limits = { testTimeout: 300_000, hookTimeout: 120_000, expect: { poll: { timeout: 60_000 } } };

export default defineConfig({
  test: {
    maxWorkers: Number(process.env.WORKERS ?? 1),
    projects: ["model", "browser", "engines", "bench"].map((name) => ({
      test: { name, include: [`tests/${name}/*.test.ts`], ...limits },
    })),
  },
});
