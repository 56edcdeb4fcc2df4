import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["page/**", "site/page/**", "browser-tests/**"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["browser-tests/**", "site/build.js"], languageOptions: { globals: globals.node } },
  { files: ["site/service-worker/**"], languageOptions: { globals: globals.serviceworker } },
];
