// Run from the project's root, against which the patterns resolve.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv*/", ".tools/", "dist/", "**/node_modules/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.webextensions } },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error", "max-len": ["error", { code: 120 }] },
  },
  {
    // Content scripts cannot be modules, so they share one scope, whose names tsc and check_names.py check.
    files: ["extension/content/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
  { files: ["scripts/**/*.js", "tests/**/*.js", "tests/**/*.mjs"], languageOptions: { globals: globals.node } },
];
