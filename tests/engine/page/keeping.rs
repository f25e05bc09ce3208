//! No sequence of deeds loses typed text, or brings back text that was mended.
//!
//! Each deed that types leaves a word of its own: `/*m7*/` is to be kept, and `@t7@` is a typo.

use super::{PLAYGROUND, Storage, address, keystrokes, knob, typing};
use crate::document::{Command, Document};
use crate::lessons::edits::same_kernel;
use crate::lessons::{self, KnobKind, Visit};
use crate::tests::cases;
use proptest::prelude::{Just, Strategy, any, prop_oneof, proptest};
use proptest::sample::{Index, select};
use std::collections::BTreeSet;

#[derive(Clone, Debug)]
enum Deed {
    /// At the end of a line.
    Mark(Index),
    Typo(Index),
    Mend,
    TypeOver,
    Paste,
    Clear,
    Knob(Index, Index),
    Rival(Index),
    Page(isize),
    Playground,
    New,
    Reset,
    Undo,
    Redo,
    Save,
    Reload,
    NewTab,
}

fn deed() -> impl Strategy<Value = Deed> {
    prop_oneof![
        6 => any::<Index>().prop_map(Deed::Mark),
        4 => any::<Index>().prop_map(Deed::Typo),
        4 => Just(Deed::Mend),
        3 => any::<(Index, Index)>().prop_map(|(knob, value)| Deed::Knob(knob, value)),
        2 => any::<Index>().prop_map(Deed::Rival),
        6 => select(&[-1, 1][..]).prop_map(Deed::Page),
        6 => Just(Deed::Undo),
        3 => Just(Deed::Redo),
        8 => select(&[Deed::Save, Deed::Save, Deed::Reload, Deed::NewTab][..]),
        2 => select(&[Deed::TypeOver, Deed::Paste, Deed::Clear][..]),
        2 => select(&[Deed::Playground, Deed::New, Deed::Reset][..]),
    ]
}

struct User {
    storage: Storage,
    document: Document,
    /// A page for each of the lessons' kernels that has been in the editor.
    seen: Vec<Visit>,
    words: u32,
    kept: BTreeSet<String>,
    mended: BTreeSet<String>,
}

impl User {
    fn new(fragment: &str) -> Self {
        let storage = Storage::default();
        let mut user = Self {
            document: Document::new(Box::new(storage.clone())),
            storage,
            seen: Vec::new(),
            words: 0,
            kept: BTreeSet::new(),
            mended: BTreeSet::new(),
        };
        user.apply(address(fragment));
        user
    }

    /// A knob may be refused.
    fn apply(&mut self, command: Command) {
        let _ = self.document.apply(command);
        if let Some(visit) = &self.document.visit
            && !self.seen.iter().any(|seen| same_kernel(seen, visit))
        {
            self.seen.push(visit.clone());
        }
    }

    fn source(&self) -> String {
        self.document.draft.source().into()
    }

    /// What is in the editor, or would be after a page or a knob was turned.
    fn at_hand(&self) -> String {
        let mut text = self.source();
        for visit in &self.seen {
            text += self.document.edited(visit).unwrap().0.source();
        }
        text
    }

    fn marker(&mut self) -> String {
        self.words += 1;
        let marker = format!("/*m{}*/", self.words);
        self.kept.insert(marker.clone());
        marker
    }

    fn typo(&self) -> Option<String> {
        let source = self.source();
        Some(format!("@{}@", source.split('@').nth(1)?))
    }

    fn add_to_line(&mut self, line: Index, word: &str) {
        let mut lines = Vec::from_iter(self.source().split('\n').map(String::from));
        *line.get_mut(&mut lines) += word;
        self.apply(typing(&lines.join("\n")));
    }

    fn own_kernel(&mut self) -> String {
        let marker = self.marker();
        let number = self.words;
        format!("__global__ void own{number}() {{\n  doWork({number}); {marker}\n}}")
    }

    fn turn_knob(&mut self, which: Index, value: Index) {
        let Some(visit) = &self.document.visit else {
            return;
        };
        if visit.page().knobs.is_empty() {
            return;
        }
        let id = which.get(&visit.page().knobs);
        let turned = visit.lesson.knob(id).unwrap();
        let value = match &turned.kind {
            KnobKind::Choice(choices) => value.get(choices).0.to_string(),
            KnobKind::Code(examples) => value.get(examples).to_string(),
            KnobKind::Number { least, .. } | KnobKind::Amount { least, .. } => {
                (least + value.index(4) as i64).to_string()
            }
            KnobKind::Data { .. } => return,
        };
        self.apply(knob(&turned.id, &value));
    }

    /// An undo may take back one marker, and mends the typo that it takes back. A redo may mend one
    /// again. Either brings back whatever it likes.
    fn travel(&mut self, command: Command) {
        let is_undo = matches!(command, Command::Undo);
        let before = self.at_hand();
        let source = self.source();
        self.apply(command);
        let after = self.at_hand();
        if is_undo {
            let count = self.kept.len();
            self.kept
                .retain(|word| after.contains(word) || !before.contains(word));
            assert!(
                count - self.kept.len() <= 1,
                "one undo took back several deeds"
            );
        }
        for number in 1..=self.words {
            let marker = format!("/*m{number}*/");
            if after.contains(&marker) {
                self.kept.insert(marker);
            }
            let typo = format!("@t{number}@");
            if after.contains(&typo) {
                self.mended.remove(&typo);
            } else if source.contains(&typo) && source.replace(&typo, "") == self.source() {
                self.mended.insert(typo);
            }
        }
    }

    fn open_again(&mut self, fragment: String, is_reload: bool) {
        self.document.save();
        self.document = Document::new(Box::new(self.storage.clone()));
        self.apply(Command::OpenAddress {
            fragment,
            is_reload,
        });
    }

    fn perform(&mut self, deed: Deed) {
        match deed {
            // Scraps in an editor that was cleared are not worth a draft.
            Deed::Mark(_) | Deed::Typo(_) if self.source().is_empty() => {}
            Deed::Mark(line) => {
                let marker = self.marker();
                self.add_to_line(line, &marker);
            }
            Deed::Typo(line) => {
                self.words += 1;
                self.add_to_line(line, &format!("@t{}@", self.words));
            }
            Deed::Mend => {
                if let Some(typo) = self.typo() {
                    self.apply(typing(&self.source().replace(&typo, "")));
                    self.mended.insert(typo);
                }
            }
            Deed::TypeOver => {
                for keystroke in keystrokes(&self.own_kernel()) {
                    self.apply(keystroke);
                }
            }
            Deed::Paste => {
                let source = self.own_kernel();
                self.apply(typing(&source));
            }
            Deed::Clear => self.apply(typing("")),
            Deed::Knob(which, value) => self.turn_knob(which, value),
            Deed::Rival(which) => {
                let rivals = self.document.visit.as_ref().map_or(&[][..], Visit::rivals);
                if !rivals.is_empty() {
                    self.apply(Command::ChooseRival(which.get(rivals).0.clone()));
                }
            }
            Deed::Page(by) => self.apply(Command::TurnPage(by)),
            Deed::Playground => self.apply(Command::OpenPlayground),
            Deed::New => self.apply(Command::New),
            Deed::Reset => self.apply(Command::ResetEdits),
            Deed::Undo => self.travel(Command::Undo),
            Deed::Redo => self.travel(Command::Redo),
            Deed::Save => self.document.save(),
            Deed::Reload => {
                let source = self.source();
                self.open_again(self.document.link().encode().unwrap(), true);
                assert_eq!(self.source(), source);
            }
            Deed::NewTab => self.open_again(String::new(), false),
        }
    }

    fn check(&self) {
        let at_hand = self.at_hand();
        for typo in &self.mended {
            assert!(!at_hand.contains(typo), "{typo} is back");
        }
        let anywhere = at_hand + &self.storage.sources();
        for marker in &self.kept {
            assert!(anywhere.contains(marker), "{marker} is lost");
        }
    }
}

fn live_through(fragment: &str, deeds: Vec<Deed>) {
    let mut user = User::new(fragment);
    // At the end, only what is stored counts.
    for deed in deeds.into_iter().chain([Deed::NewTab]) {
        user.perform(deed);
        user.check();
    }
}

/// Of the lessons in which some page has rivals.
fn pages_near_rivals() -> Vec<String> {
    let mut pages = Vec::new();
    for lesson in lessons::all() {
        if lesson.pages.iter().any(|page| page.compares.is_some()) {
            for page in 1..=lesson.pages.len() {
                pages.push(format!(
                    "#lesson/{}/{}?page={page}",
                    lesson.id, lesson.revision
                ));
            }
        }
    }
    pages
}

fn deeds() -> impl Strategy<Value = Vec<Deed>> {
    proptest::collection::vec(deed(), 1..32)
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn in_a_lesson_with_one_kernel(deeds in deeds()) {
        live_through("#lesson/branch-cost/1?page=3", deeds);
    }

    #[test]
    fn in_a_lesson_with_several_kernels(deeds in deeds()) {
        live_through("#lesson/loops/1?page=3", deeds);
    }

    #[test]
    fn in_a_lesson_with_rivals(page in select(pages_near_rivals()), deeds in deeds()) {
        live_through(&page, deeds);
    }

    #[test]
    fn in_the_playground(deeds in deeds()) {
        live_through(PLAYGROUND, deeds);
    }
}
