import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error" }, languageOptions: { globals: globals.node } },
  { files: ["*browser.js"], languageOptions: { globals: globals.worker } },
];
