import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "dist/", "pkg/dist/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  // Tests pass functions to the page, so they use both sets of names.
  { ignores: ["www/"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["www/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
];
