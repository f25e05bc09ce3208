import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target", ".tools", "test-results"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
