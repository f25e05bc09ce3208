//! The drafts that this browser keeps.

use crate::ui::prelude::*;
use crate::ui::storage::Draft;
use web_sys::js_sys::Date;

pub fn drafts() -> View {
    let (app, drafts, deleted) = (
        app(),
        Signal::new(Draft::all()),
        Signal::new(Vec::<String>::new()),
    );
    let entry = move |draft: Draft| {
        let when: String = Date::new(&draft.time.into())
            .to_locale_string("default", &wasm_bindgen::JsValue::UNDEFINED)
            .into();
        let kind = draft
            .of
            .split_once('/')
            .map_or(draft.of.clone(), |(_, page)| format!("lesson, page {page}"));
        let (is_deleted, own) = (deleted.read().contains(&draft.id), draft.clone());
        let toggle = move || {
            if is_deleted {
                _ = own.clone().save(Some(&own))
            } else {
                own.delete()
            }
            deleted.update(|ids| {
                if is_deleted {
                    ids.retain(|id| *id != own.id)
                } else {
                    ids.push(own.id.clone())
                }
            });
        };
        let verb = if is_deleted { "Undelete" } else { "Delete" };
        let delete = button(verb)
            .class("quiet")
            .label(&format!("{verb} {}", draft.title))
            .click(toggle);
        let name = el("button.entry")
            .child(el("b").text(&draft.title))
            .child(el("small").text(&format!("{kind} · {when}")));
        el("li")
            .class_if(is_deleted, "deleted")
            .child(name.click(move || app.open_draft(&draft)))
            .child(delete)
    };
    live(move || {
        let about = match drafts.read().is_empty() {
            true => "None yet. Whatever you edit is kept here as you type.",
            false => {
                "Whatever you edit is kept here, in this browser alone. To keep it for good, save it as a file."
            }
        };
        list()
            .child(el("p.hint").text(about))
            .child(el("ol.entries").each(drafts.get().into_iter().map(entry)))
    })
}
