import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["page/**", "browser-tests/**"], languageOptions: { globals: globals.browser } },
  { files: ["browser-tests/**"], languageOptions: { globals: globals.node } },
];
