import js from "@eslint/js";
import globals from "globals";

const SCORER = "generator/skyfacts/scorer/**/*.mjs";
const ADAPTERS = "generator/adapters/*.mjs";
const SITE_SCRIPTS = "site_src/**/*.js";

export default [
  // Released scorers are frozen, and everything else at the top level is built or installed.
  { ignores: ["*", "!generator/", "!site_src/"] },
  {
    files: [SCORER, ADAPTERS, SITE_SCRIPTS],
    // The newest syntax that Node 18 runs in full.
    languageOptions: { ecmaVersion: 2022, sourceType: "module" },
    rules: { ...js.configs.recommended.rules, eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: [SCORER, ADAPTERS], languageOptions: { globals: { ...globals["shared-node-browser"], process: "readonly" } } },
  {
    files: [SITE_SCRIPTS],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-nested-ternary": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: ":matches([id.type=ArrayPattern], [left.type=ArrayPattern]) > ArrayExpression",
          message: "Give each value a statement of its own.",
        },
      ],
    },
  },
];
