// CUDA for CodeMirror: C++, with colours and completion for the built-ins that our compiler knows.
import {
  autocompletion,
  closeCompletion,
  completeFromList,
  completionStatus,
  ifNotIn,
} from "@codemirror/autocomplete";
import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { cpp } from "@codemirror/lang-cpp";
import { HighlightStyle, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import { Prec } from "@codemirror/state";
import type { Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import type { EditorView } from "@codemirror/view";
import { Decoration, MatchDecorator, ViewPlugin } from "@codemirror/view";
import type { ViewUpdate } from "@codemirror/view";
import { tags } from "@lezer/highlight";

export interface Names {
  keywords: string[];
  variables: string[];
  functions: string[];
}

const NOT_CODE = ["LineComment", "BlockComment", "String", "RawString", "CharLiteral"];

const colours = HighlightStyle.define([
  {
    tag: [tags.keyword, tags.standard(tags.typeName), tags.processingInstruction],
    class: "keyword",
  },
  { tag: [tags.literal, tags.string, tags.escape], class: "literal" },
  { tag: tags.comment, class: "comment" },
]);

function colourNames(names: Names): Extension {
  const marks = new Map<string, Decoration>();
  for (const name of names.keywords) marks.set(name, Decoration.mark({ class: "keyword" }));
  for (const name of [...names.variables, ...names.functions]) {
    marks.set(name, Decoration.mark({ class: "builtin" }));
  }
  const matcher = new MatchDecorator({
    regexp: /\w+/g,
    decoration: ([word], view, at) => {
      const mark = marks.get(word);
      return mark && !NOT_CODE.includes(syntaxTree(view.state).resolve(at, 1).name) ? mark : null;
    },
  });
  return ViewPlugin.define(
    (view) => ({
      decorations: matcher.createDeco(view),
      update(update: ViewUpdate) {
        if (update.viewportChanged || syntaxTree(update.state) !== syntaxTree(update.startState)) {
          this.decorations = matcher.createDeco(update.view);
        }
      },
    }),
    { decorations: (plugin) => plugin.decorations },
  );
}

function completeNames(names: Names): Extension {
  const fromList = completeFromList([
    ...names.keywords.map((label) => ({ label, type: "keyword" })),
    ...names.variables.map((label) => ({ label, type: "variable", boost: 1 })),
    ...names.functions.map((label) => ({ label, type: "function" })),
  ]);
  // A list after one or two letters would take the Enter that ends `i` or `tx`.
  const afterThreeLetters = (context: CompletionContext): CompletionResult | null =>
    context.explicit || context.matchBefore(/\w{3,}/)
      ? (fromList(context) as CompletionResult | null)
      : null;
  // A list that is only on its way must not use up the key that leaves the editor.
  const dropPending = (view: EditorView): boolean => {
    if (completionStatus(view.state) === "pending") closeCompletion(view);
    return false;
  };
  return [
    Prec.highest(keymap.of([{ key: "Escape", run: dropPending }])),
    autocompletion({ override: [ifNotIn(NOT_CODE, afterThreeLetters)], icons: false }),
  ];
}

export function cuda(names: Names): Extension {
  return [cpp(), syntaxHighlighting(colours), colourNames(names), completeNames(names)];
}
