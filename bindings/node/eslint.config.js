import js from "@eslint/js";

// Node has these without an import.
const globals = Object.fromEntries(Object.getOwnPropertyNames(globalThis).map((name) => [name, "readonly"]));

export default [
  js.configs.recommended,
  { languageOptions: { globals }, rules: { eqeqeq: "error", "prefer-const": "error" } },
];
