/** The parts of a panel. */

import { make } from "./elements";
import "./controls.css";

export function button(text: string, onclick: () => unknown, className = ""): HTMLButtonElement {
  return make("button", { type: "button", className, onclick }, text);
}

/** A hidden input, whose `click` opens the browser's file dialog. */
export function filePicker(read: (files: File[]) => unknown): HTMLInputElement {
  const input = make("input", { type: "file", hidden: true, multiple: true });
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    // So that choosing the same file again, once it has been mended, is a change.
    input.value = "";
    read(files);
  };
  return input;
}

/** A control under its label. */
export function field(label: string, control: HTMLElement): HTMLLabelElement {
  return make("label", { className: "field" }, make("span", {}, label), control);
}

export function row(...children: Node[]): HTMLElement {
  return make("div", { className: "row" }, ...children);
}

export function hint(text = ""): HTMLElement {
  return make("p", { className: "hint" }, text);
}

/** For a field that holds a rule or a pattern, which a phone must not correct. */
export const VERBATIM = {
  className: "verbatim",
  spellcheck: false,
  autocapitalize: "off",
  autocomplete: "off",
} as const;
