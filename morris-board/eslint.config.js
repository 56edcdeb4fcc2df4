import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["morris-cli/**", "browser-tests/**"], languageOptions: { globals: globals.browser } },
  { files: ["browser-tests/**"], languageOptions: { globals: globals.node } },
];
