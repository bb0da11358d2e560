declare function wasm_bindgen(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;

interface Uint8ArrayConstructor {
  fromBase64?(text: string): Uint8Array<ArrayBuffer>;
}
