// The editor, CodeMirror 6. It talks to `code/editor.rs` in JSON, by the two types below.
//
// It has no undo history of its own: the document's covers the knobs too.
import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, indentLess, indentMore } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState } from "@codemirror/state";
import type { Extension, Text, Transaction, TransactionSpec } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  gutter,
  gutterLineClass,
  keymap,
  lineNumbers,
  tooltips,
  ViewPlugin,
} from "@codemirror/view";
import type { BlockInfo, GutterMarker, ViewUpdate } from "@codemirror/view";
import { cuda } from "./cuda";
import type { Names } from "./cuda";
import { BarrierGap, BusyBar, GutterClass, Layer, ShareBar } from "./marks";

/** Lines count from 1, and columns from 0 in UTF-16 units. */
type Position = [line: number, column: number];
type Stretch = [from: Position, to: Position];

interface Problem {
  at: Stretch;
  message: string;
  is_error: boolean;
}

/** The main file is `null`. */
interface Origin {
  file: string | null;
  opening: number;
}

const isSame = (one: Origin, other: Origin): boolean =>
  one.file === other.file && one.opening === other.opening;

type Change =
  | ({ kind: "text"; text: string } & Origin)
  | { kind: "breakpoints"; lines: number[] }
  | { kind: "bars"; lines: [line: number, percent: number][]; are_shares: boolean }
  | { kind: "step"; at: Stretch | null }
  | { kind: "problems"; problems: Problem[]; barriers_after: number[] }
  | { kind: "lit"; line: number | null }
  | { kind: "reveal"; line: number }
  | { kind: "select"; at: Position };

type Report =
  | { kind: "typed"; text: string; continues: boolean }
  | { kind: "undo" | "redo" }
  | { kind: "breakpoint" | "bar" | "caret"; line: number }
  | { kind: "pointed"; line: number | null };

/** Keys that come closer together than this are undone together. */
const PAUSE_MS = 700;
const fromDocument = Annotation.define<boolean>();

const asDecorations = (): Layer<Decoration> =>
  new Layer<Decoration>((field) => EditorView.decorations.from(field));
const asGutterClasses = (): Layer<GutterMarker> =>
  new Layer<GutterMarker>((field) => gutterLineClass.from(field));
const layers = {
  step: asDecorations(),
  stepGutter: asGutterClasses(),
  lit: asDecorations(),
  litGutter: asGutterClasses(),
  wrong: asDecorations(),
  wrongGutter: asGutterClasses(),
  breakpoints: asGutterClasses(),
  busy: new Layer<GutterMarker>(),
};

export class Editor {
  private readonly view: EditorView;
  private readonly report: (report: Report) => true;
  private lastTyped = { time: 0, end: -1 };
  /** The focus came by Tab, and nothing was done since, so Tab goes on through the page. */
  private isPassingThrough = false;
  /** The latest change of each kind that waits for its turn. */
  private readonly waiting = new Map<Change["kind"], Change>();
  private timer = 0;
  /** What the latest text is of: the one that waits, and the one in the view. */
  private announced: Origin = { file: null, opening: -1 };
  private shown = this.announced;
  /** Where the user was in each of the other files. */
  private readonly left = new Map<Origin["file"], { caret: number; top: number }>();

  constructor(parent: HTMLElement, names: string, listener: (report: string) => void) {
    this.report = (report) => {
      listener(JSON.stringify(report));
      return true;
    };
    const extensions = [
      cuda(JSON.parse(names) as Names),
      Object.values(layers).map((layer) => layer.field),
      this.gutters(),
      this.keys(),
      this.events(),
      indentUnit.of("  "),
      indentOnInput(),
      bracketMatching(),
      search({ top: true }),
      highlightSelectionMatches({ minSelectionLength: 2 }),
      tooltips({ position: "fixed" }),
      EditorView.contentAttributes.of({
        "aria-label": "Kernel",
        "aria-describedby": "editor-keys",
        tabindex: "0",
      }),
      EditorView.updateListener.of((update) => this.hear(update)),
      // Or a trap in the listener would only be logged, and the page would look alive.
      EditorView.exceptionSink.of((error) => reportError(error)),
    ];
    this.view = new EditorView({ parent, state: EditorState.create({ extensions }) });
  }

  destroy(): void {
    clearTimeout(this.timer);
    this.view.destroy();
  }

  /** Each dispatch makes the browser lay out the page, so the changes of one moment are made together. */
  change(json: string): void {
    const change = JSON.parse(json) as Change;
    if (change.kind === "text" && !isSame(change, this.announced)) {
      this.announced = change;
      this.waiting.clear();
    }
    this.waiting.delete(change.kind);
    this.waiting.set(change.kind, change);
    // The next key must find the text and the caret in their places.
    if (change.kind === "select" || (change.kind === "text" && this.view.hasFocus)) this.catchUp();
    else this.timer ||= window.setTimeout(() => this.catchUp());
    if (change.kind === "select") this.view.focus();
  }

  private catchUp(): void {
    clearTimeout(this.timer);
    this.timer = 0;
    const changes = [...this.waiting.values()];
    this.waiting.clear();
    const { state } = this.view;
    const isText = (change: Change): boolean => change.kind === "text";
    const text = this.transactionOf(changes.filter(isText), state);
    // The marks' places are those of the new text.
    const marks = changes.filter((change) => !isText(change));
    if (changes.length > 0) this.view.dispatch([text, this.transactionOf(marks, text.state)]);
  }

  private transactionOf(changes: Change[], state: EditorState): Transaction {
    const specs = changes.flatMap((change) => this.specsFor(change, state));
    return state.update(...specs, { annotations: fromDocument.of(true) });
  }

  private specsFor(change: Change, state: EditorState): TransactionSpec[] {
    const offset = (position: Position): number => offsetOf(state.doc, position);
    const start = (line: number): number => offset([line, 0]);
    const exists = (line: number): boolean => line <= state.doc.lines;
    const lineClass = (name: string, line: number) =>
      Decoration.line({ class: name }).range(start(line));
    const gutterClass = (name: string, line: number) => new GutterClass(name).range(start(line));
    switch (change.kind) {
      case "text":
        if (isSame(change, this.shown)) return this.replaceText(state.toText(change.text));
        return this.switchTo(state.toText(change.text), change);
      case "breakpoints": {
        const marks = change.lines.filter(exists).map((line) => gutterClass("breakpoint", line));
        return [{ effects: layers.breakpoints.set(marks) }];
      }
      case "bars": {
        const Bar = change.are_shares ? ShareBar : BusyBar;
        const bars = change.lines.map(([line, percent]) => new Bar(percent).range(start(line)));
        return [{ effects: layers.busy.set(bars) }];
      }
      case "step": {
        if (!change.at) return [{ effects: [layers.step.set([]), layers.stepGutter.set([])] }];
        const [[line]] = change.at;
        const from = offset(change.at[0]);
        const to = Math.min(offset(change.at[1]), state.doc.lineAt(from).to);
        const marks = [lineClass("current", line)];
        if (to > from) marks.push(Decoration.mark({ class: "now" }).range(from, to));
        return [
          {
            effects: [
              layers.step.set(marks),
              layers.stepGutter.set([gutterClass("current", line)]),
            ],
          },
        ];
      }
      case "problems": {
        const lines = change.problems
          .filter((problem) => problem.is_error)
          .map(({ at }) => at[0][0]);
        const gap = Decoration.widget({ widget: new BarrierGap(), block: true, side: 1 });
        const gaps = change.barriers_after.map((line) => gap.range(offset([line, Infinity])));
        const wrong = layers.wrong.set([...lines.map((line) => lineClass("wrong", line)), ...gaps]);
        const diagnostics = change.problems.map(({ at, message, is_error }) => ({
          from: offset(at[0]),
          to: Math.min(offset(at[1]), offset([at[0][0], Infinity])),
          severity: is_error ? ("error" as const) : ("warning" as const),
          message,
        }));
        const gutters = layers.wrongGutter.set(lines.map((line) => gutterClass("wrong", line)));
        return [
          { effects: [wrong, gutters] },
          setDiagnostics(state, diagnostics),
          ...this.keepCaretInView(),
        ];
      }
      case "lit": {
        const lines = change.line === null ? [] : [change.line];
        const lit = layers.lit.set(lines.map((line) => lineClass("lit", line)));
        return [
          { effects: [lit, layers.litGutter.set(lines.map((line) => gutterClass("lit", line)))] },
        ];
      }
      case "reveal":
        if (!this.view.hasFocus) this.scrollTo(start(change.line));
        return [];
      case "select":
        return [{ selection: { anchor: offset(change.at) }, scrollIntoView: true }];
    }
  }

  /** An error's message takes its room from the editor, perhaps from the line that is being typed. */
  private keepCaretInView(): TransactionSpec[] {
    return this.view.hasFocus ? [{ scrollIntoView: true }] : [];
  }

  /** Scrolls the editor alone: on a phone, `scrollIntoView` would pull the page away from the stage. */
  private scrollTo(offset: number): void {
    this.view.requestMeasure({
      key: this,
      read: (view) => {
        const { scrollTop, clientHeight } = view.scrollDOM;
        const line = view.lineBlockAt(Math.min(offset, view.state.doc.length));
        const isInView =
          line.top >= scrollTop && line.bottom + line.height <= scrollTop + clientHeight;
        return isInView ? null : line.top - clientHeight / 3;
      },
      write: (top, view) => {
        if (top !== null) view.scrollDOM.scrollTop = top;
      },
    });
  }

  /** A file is found as it was left, unless a line in it is revealed. */
  private switchTo(next: Text, origin: Origin): TransactionSpec[] {
    const { scrollDOM, state } = this.view;
    const isOpened = origin.opening !== this.shown.opening;
    this.left.set(this.shown.file, { caret: state.selection.main.head, top: scrollDOM.scrollTop });
    if (isOpened) this.left.clear();
    this.shown = origin;
    if (isOpened && state.doc.eq(next)) return [];
    const { caret, top } = this.left.get(origin.file) ?? { caret: 0, top: 0 };
    scrollDOM.scrollTo(0, 0);
    if (top > 0) {
      this.view.requestMeasure({
        key: this,
        read: () => top,
        write: () => scrollDOM.scrollTo(0, top),
      });
    }
    return [
      {
        changes: { from: 0, to: state.doc.length, insert: next },
        selection: { anchor: Math.min(caret, next.length) },
        effects: Object.values(layers).map((layer) => layer.set([])),
      },
    ];
  }

  /** Only what differs is replaced, so that the caret and the marks around it stay. */
  private replaceText(next: Text): TransactionSpec[] {
    const { doc } = this.view.state;
    if (doc.eq(next)) return [];
    const before = doc.toString();
    const after = next.toString();
    const shorter = Math.min(before.length, after.length);
    let from = 0;
    while (from < shorter && before[from] === after[from]) from++;
    let kept = 0;
    while (kept < shorter - from && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
    const changes = {
      from,
      to: before.length - kept,
      insert: next.slice(from, after.length - kept),
    };
    if (!this.view.hasFocus) return [{ changes }];
    return [{ changes, selection: { anchor: after.length - kept }, scrollIntoView: true }];
  }

  private hear(update: ViewUpdate): void {
    if (update.transactions.some((transaction) => transaction.annotation(fromDocument))) return;
    const { doc, selection } = update.state;
    if (update.docChanged) {
      const isKey = update.transactions.every(
        (step) => step.isUserEvent("input.type") || step.isUserEvent("delete"),
      );
      const { from, to } = update.startState.selection.main;
      const time = performance.now();
      const continues =
        isKey &&
        from === to &&
        from === this.lastTyped.end &&
        time - this.lastTyped.time < PAUSE_MS;
      this.lastTyped = { time, end: isKey ? selection.main.head : -1 };
      this.report({ kind: "typed", text: doc.toString(), continues });
    }
    if (update.docChanged || update.selectionSet) {
      this.isPassingThrough &&= !update.docChanged && update.startState.selection.eq(selection);
      this.report({ kind: "caret", line: doc.lineAt(selection.main.head).number });
    }
  }

  private gutters(): Extension {
    const onClick = (kind: "breakpoint" | "bar") => ({
      click: (view: EditorView, line: BlockInfo) =>
        this.report({ kind, line: view.state.doc.lineAt(line.from).number }),
    });
    return [
      gutter({
        class: "busy-gutter",
        markers: (view) => view.state.field(layers.busy.field),
        domEventHandlers: onClick("bar"),
      }),
      lineNumbers({ domEventHandlers: onClick("breakpoint") }),
    ];
  }

  private keys(): Extension {
    const indent = (view: EditorView): boolean => {
      if (this.isPassingThrough) return false;
      if (acceptCompletion(view)) return true;
      if (view.state.selection.main.empty)
        view.dispatch(view.state.replaceSelection("  "), { userEvent: "input.type" });
      else indentMore(view);
      return true;
    };
    // From there the next Tab goes on, and not back into the text.
    const leave = (): boolean => {
      document.getElementById("after-editor")?.focus({ preventScroll: true });
      return true;
    };
    const caretLine = ({ state }: EditorView): number =>
      state.doc.lineAt(state.selection.main.head).number;
    return keymap.of([
      { key: "Mod-z", run: () => this.report({ kind: "undo" }) },
      { key: "Mod-Shift-z", run: () => this.report({ kind: "redo" }) },
      { key: "Mod-y", run: () => this.report({ kind: "redo" }) },
      { key: "F9", run: (view) => this.report({ kind: "breakpoint", line: caretLine(view) }) },
      { key: "Tab", run: indent, shift: (view) => !this.isPassingThrough && indentLess(view) },
      ...searchKeymap,
      { key: "Escape", run: leave },
      ...defaultKeymap,
    ]);
  }

  private events(): Extension {
    const noteTab = (event: KeyboardEvent): void => {
      if (event.key === "Tab" && !this.view.hasFocus) this.isPassingThrough = true;
    };
    return [
      ViewPlugin.define(() => {
        addEventListener("keydown", noteTab, true);
        return { destroy: () => removeEventListener("keydown", noteTab, true) };
      }),
      EditorView.domEventObservers({
        focus: () => this.catchUp(),
        pointerdown: () => (this.isPassingThrough = false),
        pointermove: (event, view) => {
          const height = event.clientY - view.documentTop;
          const line = view.lineBlockAtHeight(height);
          this.report({
            kind: "pointed",
            line: height > line.bottom ? null : view.state.doc.lineAt(line.from).number,
          });
        },
        pointerleave: () => this.report({ kind: "pointed", line: null }),
      }),
      // The browser's own Undo and Redo, as from a menu or a phone's keyboard.
      EditorView.domEventHandlers({
        beforeinput: ({ inputType }) =>
          (inputType === "historyUndo" || inputType === "historyRedo") &&
          this.report({ kind: inputType === "historyUndo" ? "undo" : "redo" }),
      }),
    ];
  }
}

/** Cut to the text. */
function offsetOf(doc: Text, [number, column]: Position): number {
  const line = doc.line(Math.min(Math.max(number, 1), doc.lines));
  return Math.min(line.from + column, line.to);
}
