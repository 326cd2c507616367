import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  ...typescript.configs.strict,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } }, rules: { eqeqeq: "error" } },
  {
    files: ["**/wasm/imports.js"],
    languageOptions: {
      globals: { addToLibrary: "readonly", HEAPU8: "readonly", Module: "readonly", UTF8ToString: "readonly" },
    },
  },
];
