//! The frame around each view of a warp. One of them leads the stage, and the others are compact.

use crate::document::{Command, Document};
use crate::figure::Panel;
use crate::figure::layout::Columns;
use crate::ui::storage;
use crate::ui::stores::{DocumentStore, Pointer};
use crate::ui::widgets::{Glyph, Icon};
use leptos::prelude::*;

pub const LARGER_SCALES: [Panel; 4] = [Panel::Block, Panel::Grid, Panel::Memory, Panel::Access];
/// What a compact view's name takes of the labels' column, on a wide stage.
const NAME_WIDTH: f64 = 60.0;

/// What the views of one warp share.
#[derive(Clone, Copy)]
pub struct Arrangement {
    pub columns: Memo<Columns>,
    pub lead: Memo<Option<Panel>>,
    /// The block is there though it does not lead, and perhaps the grid beside it.
    pub has_small_block: Memo<bool>,
    pub has_small_grid: Memo<bool>,
}

impl Arrangement {
    pub fn leads(self, panel: Panel) -> Memo<bool> {
        Memo::new(move |_| self.lead.get() == Some(panel))
    }

    /// For the rows of one of the four views, which may have its name beside them.
    pub fn columns_of(self, panel: Panel) -> Memo<Columns> {
        Memo::new(move |_| {
            let columns = self.columns.get();
            if columns.is_wide && self.lead.get() != Some(panel) {
                columns.indented(NAME_WIDTH)
            } else {
                columns
            }
        })
    }
}

/// Whether a presentation or an embedded page leaves a panel out.
pub fn is_left_out(document: &Document, panel: Panel) -> bool {
    document.hides(panel) && (document.is_presenting || storage::is_embedded())
}

/// Whichever view leads is also the region named Picture.
#[component]
pub fn View(
    panel: Panel,
    /// In place of the panel's own.
    #[prop(optional, into)]
    title: Option<Signal<&'static str>>,
    /// A title and a short one that are shown for now, while the region keeps its name.
    #[prop(optional, into)]
    shown_as: Signal<Option<[&'static str; 2]>>,
    /// What stands beside the title.
    #[prop(optional, into)]
    header: ViewFn,
    children: ChildrenFn,
) -> impl IntoView {
    let arrangement: Arrangement = expect_context();
    let pointed = expect_context::<Pointer>().view;
    let document: DocumentStore = expect_context();
    let is_shown = document.select(move |document| !is_left_out(document, panel));
    let leads = arrangement.leads(panel);
    let short_title = title.unwrap_or(Signal::stored(panel.short_title()));
    let title = title.unwrap_or(Signal::stored(panel.title()));
    let shown = Memo::new(move |_| shown_as.get().unwrap_or([title.get(), short_title.get()]));
    let children = StoredValue::new(children);
    let header = StoredValue::new(header);
    view! {
        <Show when=move || is_shown.get()>
            <div
                class="place"
                class:lead=leads
                role=move || leads.get().then_some("region")
                aria-label=move || leads.get().then_some("Picture")
            >
                <section
                    class=format!("view {}", panel.name())
                    class:pointed=move || pointed.get() == Some(panel)
                    aria-label=move || (title.get() != "Picture").then(|| title.get())
                >
                    <div class="view-head">
                        <h2>
                            <Show when=move || !leads.get() fallback=move || shown.get()[0]>
                                <Enlarge panel titles=shown />
                            </Show>
                        </h2>
                        <div class="view-tools">{header.read_value().run()}</div>
                    </div>
                    {children.read_value()()}
                </section>
            </div>
        </Show>
    }
}

/// A compact view's name, which makes it lead. `titles` are the whole one and the short one.
#[component]
pub fn Enlarge(panel: Panel, #[prop(into)] titles: Signal<[&'static str; 2]>) -> impl IntoView {
    let document: DocumentStore = expect_context();
    let label = move || format!("Enlarge {}", titles.get()[0].to_lowercase());
    view! {
        <button
            type="button"
            class="enlarge"
            aria-label=label
            title=label
            on:click=move |_| document.send(Command::Enlarge(panel))
        >
            {move || titles.get()[1]}
            <Icon glyph=Glyph::Enlarge />
        </button>
    }
}
