import { defineConfig } from "vitest/config";

// Unit tests end in .test, and browser tests in .spec. Both use the built package.
export default defineConfig({
  test: {
    include: ["web/**/*.test.{js,jsx,ts}"],
    testTimeout: 600_000,
    hookTimeout: 600_000,
    server: { deps: { external: [/\/dist\//] } },
  },
});
