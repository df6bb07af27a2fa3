import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  { files: ["**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  ...typescript.configs.recommendedTypeChecked.map((config) => ({ ...config, files: ["src/*.ts"] })),
  { files: ["src/*.ts"], languageOptions: { parserOptions: { projectService: true } } },
];
