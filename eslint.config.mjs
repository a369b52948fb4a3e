import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/testdata/", "**/*.min.js", ".tools/", "bin/", "dist/", "autoqa-demo/", "autoqa-report/"] },
  js.configs.recommended,
  {
    files: ["**/*.js"],
    languageOptions: { sourceType: "module", globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["internal/export/engine/*.js"], languageOptions: { globals: { SETTINGS: "readonly" } } },
];
