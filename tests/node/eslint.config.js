import js from "@eslint/js";
import globals from "globals";

// Paths start at the root of the repository, where `npm run lint` runs ESLint.
export default [
  js.configs.recommended,
  // The scripts that drive Chromium hold functions that run in the page.
  { files: ["tests/node/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["bdd-reports/src/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["editors/vscode/*.js"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
];
