import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, indentUnit, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { styleNonce } from "../dom";

export const nonce = EditorView.cspNonce.of(styleNonce());

const highlighting = HighlightStyle.define([
  { tag: tags.propertyName, class: "yaml-key" },
  { tag: tags.string, class: "yaml-string" },
  { tag: [tags.comment, tags.meta, tags.separator, tags.punctuation], class: "yaml-faint" },
]);

export function yamlEditing(save: () => void): Extension {
  const saveNow = () => {
    save();
    return true;
  };
  return [
    EditorView.contentAttributes.of({
      tabindex: "0",
      "aria-label": "File contents. Press Escape, then Tab, to leave.",
    }),
    nonce,
    lineNumbers(),
    highlightActiveLine(),
    history(),
    indentUnit.of("  "),
    keymap.of([{ key: "Mod-s", run: saveNow }, ...defaultKeymap, ...historyKeymap, indentWithTab]),
    yaml(),
    syntaxHighlighting(highlighting),
  ];
}
