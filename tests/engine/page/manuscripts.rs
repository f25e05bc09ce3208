//! Keeping a lesson that is being written, its files, and what its students get.

use super::writing::{change_file, edit, from_template, manuscript, student_of};
use super::{BRANCH, PLAYGROUND, Tab, address, file, knob, typing};
use crate::document::store::{Draft, Store};
use crate::document::{Command, Intake, LessonEdit, Manuscript, Writing};
use crate::lessons::files::MAIN;
use crate::lessons::{self, Lesson, Visit};
use crate::session::RunAction;

fn kept(tab: &Tab) -> Vec<Draft> {
    Draft::all_of(&tab.storage, Draft::OF_WRITING)
}

#[test]
fn what_was_typed_outlives_reloads_and_leaving_even_with_a_mistake() {
    let mut tab = from_template();
    tab.command(Command::TurnPage(1));
    edit(&mut tab, LessonEdit::PageWords("Mine.".into()));
    let broken = manuscript(&tab).files[MAIN].clone() + "+++\nnot done";
    edit(&mut tab, LessonEdit::File(MAIN.into(), broken.clone()));
    let is_intact = |tab: &Tab| {
        let lesson = &tab.document().visit.as_ref().unwrap().lesson;
        manuscript(tab).files[MAIN] == broken && lesson.pages[1].markdown.trim() == "Mine."
    };
    tab.reload();
    assert!(is_intact(&tab) && tab.page_number() == 2);
    assert!(is_intact(&Tab::open_in(&tab.storage, "")));

    let last_good = tab.address();
    tab.command(address(BRANCH));
    assert!(!tab.document().is_writing());
    tab.command(Command::OpenDraft(kept(&tab).remove(0)));
    assert!(is_intact(&tab));
    tab.command(Command::OpenPlayground);
    tab.command(address(&last_good));
    tab.command(Command::Write(Writing::Resume));
    assert!(is_intact(&tab));
    assert_eq!(kept(&tab).len(), 1);
}

#[test]
fn a_closed_lesson_is_a_students_and_their_edits_stay_out_of_it() {
    let mut tab = from_template();
    let files = manuscript(&tab).files.clone();
    tab.command(Command::Write(Writing::Stop));
    tab.reload();
    assert!(!tab.document().is_writing());
    tab.replace("= in[i]", "= 77");
    tab.command(Command::Write(Writing::Resume));
    tab.command(Command::TurnPage(1));
    assert!(!tab.source().contains("77") && manuscript(&tab).files == files);
    let mut drafts = Draft::all(&tab.storage).into_iter();
    let edited = drafts.find(|draft| draft.of.starts_with("own-")).unwrap();
    tab.command(Command::OpenDraft(edited));
    assert!(tab.source().contains("77") && !tab.document().is_writing());
}

#[test]
fn two_tabs_and_a_wiped_file_each_leave_a_draft() {
    let mut one = from_template();
    let mut other = Tab::open_in(&one.storage, "");
    for (tab, title) in [(&mut one, "One"), (&mut other, "Other")] {
        edit(tab, LessonEdit::Title(title.into()));
        tab.save();
    }
    assert_eq!(one.storage.titles(), ["One", "Other"]);
    edit(
        &mut one,
        LessonEdit::File(MAIN.into(), "# Wiped\n## A".into()),
    );
    one.save();
    assert_eq!(one.storage.titles(), ["One", "Other", "Wiped"]);
}

#[test]
fn a_full_storage_is_told_of_and_tried_again() {
    let mut tab = from_template();
    tab.storage.lock().is_full = true;
    edit(
        &mut tab,
        LessonEdit::Title("A title that makes the draft longer".into()),
    );
    tab.save();
    assert!(tab.notice.is_some());
    tab.storage.lock().is_full = false;
    tab.save();
    assert_eq!(
        tab.storage.titles(),
        ["A title that makes the draft longer"]
    );
}

#[test]
fn its_zip_its_folder_and_its_files_open_again() {
    let mut tab = Tab::open(PLAYGROUND);
    let payoff = lessons::find("payoff").unwrap();
    tab.command(Command::Write(Writing::Copy(payoff.clone())));
    let files = manuscript(&tab).files.clone();
    let (name, zip) = tab.document().lesson_zip().unwrap();
    let in_folder = |folder: &str| {
        let named =
            |(name, text): (&String, &String)| (folder.to_string() + name, text.clone().into());
        Vec::from_iter(files.iter().map(named))
    };
    for dropped in [vec![(name, zip)], in_folder("week 2/"), in_folder("")] {
        let mut intake = Intake::default();
        for (name, bytes) in dropped {
            assert!(Intake::is_wanted(&name));
            intake.add(&name, Ok(bytes)).unwrap();
        }
        let mut other = Tab::open("#lesson/data-race");
        let dropped = intake.finish().unwrap();
        assert!(!other.document().would_grade(&dropped));
        other.session.command(Command::OpenFiles(dropped)).unwrap();
        assert!(manuscript(&other).files == files);
    }
}

#[test]
fn files_with_a_mistake_open_to_be_mended() {
    let mut tab = Tab::open(PLAYGROUND);
    let text = "# Mine\r\n\r\n## One\r\n+++\r\nlead = 'lames'\r\n+++\r\n";
    let kernel = super::kernel("k");
    tab.command(Command::OpenFiles(vec![
        file(MAIN, text),
        file("k.cu", &kernel),
    ]));
    assert_eq!(manuscript(&tab).mistakes[0].line, 5);
    tab.reload();
    change_file(&mut tab, MAIN, "lames", "lanes");
    assert_eq!(student_of(&tab).source(), kernel);
}

#[test]
fn a_student_edits_answers_and_shares_as_in_a_built_in_lesson() {
    let mut author = from_template();
    let mut student = student_of(&author);
    student.command(Command::TurnPage(1));
    student.act(RunAction::Reveal(Some(3)));
    student.replace("= in[i]", "= 77");
    student.reload();
    assert!(!student.document().is_writing() && student.source().contains("77"));
    let friend = Tab::open(&student.address());
    assert!(friend.page_number() == 2 && friend.source() == student.source());

    // A correction to the words, or another order of the pages, costs no progress.
    edit(&mut author, LessonEdit::PageWords("Better.".into()));
    edit(&mut author, LessonEdit::MovePageDown(0));
    let corrected = author.document().link_to_lesson().encode().unwrap();
    student.command(address(&corrected));
    assert_eq!(student.document().prediction().unwrap().said, Some(3));
    let lesson = &student.document().visit.as_ref().unwrap().lesson;
    assert!(student.document().record().attainment(lesson).is_done());
    assert!(
        author
            .storage
            .keys()
            .iter()
            .all(|key| !key.starts_with("progress.own"))
    );
}

#[test]
fn a_lesson_cannot_pass_for_a_built_in_one() {
    let built_in = lessons::find("branch-cost").unwrap();
    let twin = Lesson::read(&built_in.files).unwrap();
    let mut link = Visit::at(&twin, 1).unwrap().plain_link();
    link.lesson.as_mut().unwrap().id = built_in.id.clone();

    let mut tab = Tab::open(BRANCH);
    tab.replace(";", "; // built in");
    tab.command(address(&link.encode().unwrap()));
    assert!(tab.document().title().ends_with("(instructor's lesson)"));
    tab.command(Command::TurnPage(1));
    assert!(!tab.source().contains("// built in"));
    tab.act(RunAction::Reveal(Some(1)));
    tab.replace(";", "; // twin");
    tab.command(Command::OpenLesson(built_in.clone()));
    tab.save();
    assert!(tab.source().contains("// built in") && !tab.source().contains("// twin"));
    let record = tab.document().record();
    assert_eq!(record.attainment(built_in).questions.done, 0);
    assert_eq!(record.attainment(&twin).questions.done, 1);
}

#[test]
fn the_released_draft_opens() {
    let mut tab = Tab::open(PLAYGROUND);
    let stored = include_str!("../../released/writing.json");
    tab.storage.set("draft.1", stored);
    tab.command(Command::OpenDraft(kept(&tab).remove(0)));
    assert_eq!(manuscript(&tab).mistakes.len(), 1);
    assert_eq!(tab.knob_value("limit"), "20");
}

#[test]
fn a_second_lesson_gets_a_title_of_its_own() {
    let mut tab = from_template();
    tab.command(Command::Write(Writing::FromTemplate));
    assert_eq!(tab.storage.titles(), ["My lesson"]);
    edit(&mut tab, LessonEdit::PageWords("Mine.".into()));
    tab.command(Command::Write(Writing::FromTemplate));
    assert_eq!(tab.storage.titles(), ["My lesson", "My lesson 2"]);
}

#[test]
fn a_tab_that_only_turns_pages_saves_nothing_over_another() {
    let mut one = from_template();
    let mut other = Tab::open_in(&one.storage, "");
    edit(&mut one, LessonEdit::Title("One".into()));
    one.save();
    other.command(Command::TurnPage(1));
    other.save();
    assert_eq!(one.storage.titles(), ["One"]);
}

#[test]
fn in_any_order_of_edits_the_files_hold_what_is_on_the_screen() {
    for seed in 0..20 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut tab = from_template();
        for turn in 0..40 {
            let written = |edit| Command::Write(Writing::Edit(edit));
            let files = &manuscript(&tab).files;
            let raw = |name: &str, text: String| written(LessonEdit::File(name.into(), text));
            let command = match dice.u8(..13) {
                0 | 1 => typing(&format!("// {turn}\n{}", tab.source())),
                2 => typing(&tab.source().replace("#define LIMIT", "#define LIMITS")),
                3 => raw(
                    "kernel.cu",
                    files["kernel.cu"].replace("LIMITS", "LIMIT") + "// raw\n",
                ),
                4 => raw(MAIN, files[MAIN].replacen("+++", "+-+", 1)),
                5 => raw(MAIN, files[MAIN].replace("+-+", "+++")),
                6 => written(LessonEdit::AddPage),
                7 => written(LessonEdit::RemovePage(dice.usize(..3))),
                8 => Command::Write(Writing::OpenPage(dice.usize(..4))),
                9 => knob("limit", &dice.u8(..40).to_string()),
                10 => Command::Undo,
                11 => Command::Redo,
                _ => {
                    let before = files.clone();
                    tab.reload();
                    assert_eq!(manuscript(&tab).files, before, "seed {seed}");
                    continue;
                }
            };
            // A form refuses while a mistake hides the pages.
            let _ = tab.session.document.apply(command);
            let Manuscript {
                files, mistakes, ..
            } = manuscript(&tab);
            let code = |text: &str| text.replace(|it: char| it.is_ascii_digit(), "");
            assert_eq!(code(&files["kernel.cu"]), code(tab.source()), "seed {seed}");
            let preview = &tab.document().visit.as_ref().unwrap().lesson;
            assert_eq!(preview.files == *files, mistakes.is_empty(), "seed {seed}");
        }
    }
}
