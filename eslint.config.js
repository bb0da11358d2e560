import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target"] },
  js.configs.recommended,
  { files: ["www/*.js"], languageOptions: { sourceType: "script", globals: { ...globals.browser, wasm_bindgen: "readonly" } } },
  // These run in Node, and hand some of their functions to a page.
  { files: ["tests/**", "xtask/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
