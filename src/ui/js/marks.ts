// What the run draws in the editor. Each mark moves with the text until the next run replaces it.
import { RangeSet, StateEffect, StateField } from "@codemirror/state";
import type { Extension, Range, RangeValue } from "@codemirror/state";
import { GutterMarker, WidgetType } from "@codemirror/view";

/** Marks that are replaced all at once. */
export class Layer<Mark extends RangeValue> {
  private readonly effect = StateEffect.define<RangeSet<Mark>>();
  readonly field: StateField<RangeSet<Mark>>;

  constructor(provide?: (field: StateField<RangeSet<Mark>>) => Extension) {
    this.field = StateField.define<RangeSet<Mark>>({
      create: () => RangeSet.empty as RangeSet<Mark>,
      update: (marks, transaction) => {
        for (const effect of transaction.effects) {
          if (effect.is(this.effect)) return effect.value;
        }
        return marks.map(transaction.changes);
      },
      provide,
    });
  }

  set(marks: Range<Mark>[]): StateEffect<RangeSet<Mark>> {
    return this.effect.of(RangeSet.of(marks, true));
  }
}

/** Gives a line's gutters a class. */
export class GutterClass extends GutterMarker {
  constructor(override readonly elementClass: string) {
    super();
  }
}

/** How many of a line's slots were busy. */
export class BusyBar extends GutterMarker {
  constructor(private readonly percent: number) {
    super();
  }

  override eq(other: BusyBar): boolean {
    return other.percent === this.percent;
  }

  override toDOM(): HTMLElement {
    const bar = document.createElement("span");
    bar.className = "bar";
    bar.title = `${this.percent}% of lanes were busy on this line. Click to go there.`;
    bar.style.setProperty("--busy", `${this.percent}%`);
    return bar;
  }
}

/** A line's share of the estimated time. */
export class ShareBar extends GutterMarker {
  constructor(private readonly percent: number) {
    super();
  }

  override eq(other: ShareBar): boolean {
    return other.percent === this.percent;
  }

  override toDOM(): HTMLElement {
    const bar = document.createElement("span");
    bar.className = "share";
    bar.textContent = `${this.percent}%`;
    bar.title = `${this.percent}% of the estimated time. Click for its worst access, if it has one.`;
    bar.style.setProperty("--share", `${this.percent}%`);
    return bar;
  }
}

/** Where a barrier would mend a race. */
export class BarrierGap extends WidgetType {
  override eq(): boolean {
    return true;
  }

  override toDOM(): HTMLElement {
    const gap = document.createElement("div");
    gap.className = "barrier-gap";
    return gap;
  }
}
