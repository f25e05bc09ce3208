//! Writing a lesson: its forms, and what the kernel's editor and the launch do to its files.

use super::{PLAYGROUND, Tab, link_to};
use crate::document::{
    Command, Drawn, KnobPart, LessonEdit, Manuscript, Predicted, QuestionForm, SettingChange,
    Writing,
};
use crate::figure::Panel;
use crate::lessons::files::MAIN;
use crate::lessons::{self, Lesson, Script, Visit};
use crate::runner::{Product, Task};
use crate::session::{RunAction, RunState};
use serde_json::json;

const SCALE: &str = "#define STEP 3 // of the index\n#define TEST (i % 2 == 0)\n\
    __global__ void scale(const int* in, int* out, int warp, float by) {\n  \
    int i = threadIdx.x;\n  if (TEST && i < warp) out[i] = in[i] * by + STEP;\n}\n";

pub fn from_template() -> Tab {
    let mut tab = Tab::open(PLAYGROUND);
    tab.command(Command::Write(Writing::FromTemplate));
    tab
}

#[track_caller]
pub fn edit(tab: &mut Tab, edit: LessonEdit) {
    tab.command(Command::Write(Writing::Edit(edit)));
}

#[track_caller]
pub fn manuscript(tab: &Tab) -> &Manuscript {
    tab.document().manuscript.as_ref().unwrap()
}

#[track_caller]
pub fn change_file(tab: &mut Tab, name: &str, old: &str, new: &str) {
    let text = &manuscript(tab).files[name];
    assert!(text.contains(old), "{text}");
    let text = text.replacen(old, new, 1);
    edit(tab, LessonEdit::File(name.into(), text));
}

#[track_caller]
pub fn student_of(tab: &Tab) -> Tab {
    assert_eq!(manuscript(tab).mistakes, []);
    Tab::open(&tab.document().link_to_lesson().encode().unwrap())
}

fn from_scale() -> Tab {
    let mut tab = Tab::open(&link_to(json!({
        "source": SCALE,
        "title": "Scaling",
        "notes": "Look {here}.",
        "block": 8,
        "args": {"in": [1, 2, 3, 4, 5, 6, 7, 8], "out": {"length": 8}, "warp": 6, "by": 2.0},
    })));
    tab.command(Command::Write(Writing::FromDraft));
    tab
}

fn ask(tab: &mut Tab, predicted: Predicted) {
    let mut form = QuestionForm::default();
    form.predict(predicted);
    edit(tab, LessonEdit::Question(form));
}

fn answer(tab: &mut Tab) -> Option<i128> {
    tab.act(RunAction::Reveal(None));
    tab.summary().answer
}

fn mistakes_of_runs(tab: &mut Tab) -> Vec<(String, u32)> {
    let link = tab.document().link_to_lesson().lesson.unwrap();
    let Ok(Product::Mistakes(found)) = tab.perform(Task::TryLesson(link)).remove(0) else {
        panic!("the lesson was not tried");
    };
    found.into_iter().map(|it| (it.file, it.line)).collect()
}

#[test]
fn the_template_has_no_mistake() {
    assert_eq!(mistakes_of_runs(&mut from_template()), []);
}

#[test]
fn each_define_and_argument_becomes_a_knob_that_moves_the_answer() {
    let mut tab = from_scale();
    tab.session.measure(|room| room.is_authoring = true);
    ask(&mut tab, Predicted::Number("out[4]".into()));
    assert_eq!(tab.summary().answer, Some(13));
    let inputs = tab.session.setup.as_ref().unwrap().launches[0]
        .parameters
        .clone();
    for target in tab.document().knob_targets(&inputs) {
        edit(&mut tab, LessonEdit::AddKnob(target));
    }
    assert_eq!(tab.document().knob_targets(&inputs), []);
    assert_eq!(mistakes_of_runs(&mut tab), []);

    let mut student = student_of(&tab);
    assert_eq!(
        student.document().page().unwrap().markdown.trim(),
        "Look {here}."
    );
    assert_eq!(answer(&mut student), Some(13));
    for (id, value, answer) in [
        ("step", "5", 15),
        ("by", "4.0", 25),
        ("in", "0 0 0 0 9 0 0 0", 41),
        ("my_warp", "4", 0),
        ("my_warp", "5", 41),
        ("test", "i != 4", 0),
    ] {
        student.turn_knob(id, value);
        assert_eq!(student.summary().answer, Some(answer), "{id}");
    }
}

#[test]
fn forms_keep_the_comments_and_the_rest_of_the_files() {
    let mut tab = from_template();
    change_file(
        &mut tab,
        MAIN,
        "default = 20",
        "# Why.\ndefault = 20 # half",
    );
    let before = manuscript(&tab).files[MAIN].clone();
    let set = LessonEdit::SetKnob("limit".into(), KnobPart::Default, "21".into());
    edit(&mut tab, set);
    let after = before.replace("default = 20", "default = 21");
    assert_eq!(manuscript(&tab).files[MAIN], after);
    assert!(tab.source().contains("#define LIMIT 21"));

    edit(&mut tab, LessonEdit::RemoveKnob("limit".into()));
    assert_eq!(manuscript(&tab).mistakes, []);
    assert!(!manuscript(&tab).files[MAIN].contains("limit\""));
}

#[test]
fn no_words_in_a_form_change_the_pages_around_them() {
    let mut tab = from_template();
    let second = tab.document().forms().unwrap().script.pages[1]
        .settings
        .clone();
    let words = "A\n## B\n+++\nlead = 1\n+++\n```cuda\n## C\n```\nD";
    for end in 0..=words.len() {
        let typed = &words[..end];
        let form = QuestionForm {
            predicted: Predicted::Number("cycles".into()),
            ask: typed.into(),
            because: String::new(),
        };
        for change in [
            LessonEdit::PageWords(typed.into()),
            LessonEdit::PageTitle(typed.into()),
            LessonEdit::Summary(typed.into()),
            LessonEdit::Question(form.clone()),
        ] {
            let command = Command::Write(Writing::Edit(change));
            tab.session.command(command).unwrap();
        }
        let forms = tab.document().forms().unwrap();
        assert_eq!(forms.script.pages.len(), 2, "{typed}");
        assert_eq!(forms.script.pages[1].settings, second);
        assert_eq!(forms.question, form);
    }
    assert_eq!(manuscript(&tab).mistakes, []);
}

#[test]
fn pages_are_added_moved_removed_and_brought_back() {
    let mut tab = from_template();
    let titles = |tab: &Tab| {
        let pages = &tab.document().visit.as_ref().unwrap().lesson.pages;
        Vec::from_iter(pages.iter().map(|page| page.title.clone()))
    };
    edit(&mut tab, LessonEdit::AddPage);
    edit(&mut tab, LessonEdit::MovePageDown(1));
    assert_eq!(tab.page_number(), 3);
    edit(&mut tab, LessonEdit::RemovePage(0));
    assert_eq!(titles(&tab), ["Count them", "A new page"]);
    assert_eq!(tab.page_number(), 2);
    tab.command(Command::Undo);
    assert_eq!(titles(&tab), ["Who writes?", "Count them", "A new page"]);
    assert!(manuscript(&tab).files[MAIN].contains("Who writes?"));
    tab.command(Command::TurnPage(1));
    assert!(tab.document().is_writing());
}

#[test]
fn a_page_keeps_the_pictures_and_the_screen_that_were_chosen() {
    let mut tab = from_template();
    edit(&mut tab, LessonEdit::Draw("in".into(), Drawn::Bars));
    edit(&mut tab, LessonEdit::Draw("out".into(), Drawn::Memory));
    assert!(!tab.document().has_left_page_start());
    tab.turn_knob("limit", "7");
    tab.command(Command::Enlarge(Panel::Stack));
    tab.command(Command::Watch(vec!["i".into()]));
    assert!(tab.document().has_left_page_start());
    edit(&mut tab, LessonEdit::KeepScreen);
    assert!(!tab.document().has_left_page_start());
    assert_eq!(mistakes_of_runs(&mut tab), []);

    let mut student = student_of(&tab);
    let drawn = [("in".into(), Drawn::Bars), ("out".into(), Drawn::Memory)];
    assert_eq!(student.document().drawn_buffers(&[]), drawn);
    assert_eq!(student.document().lead(), Some(Panel::Stack));
    assert_eq!(student.document().watched().unwrap(), ["i"]);
    assert_eq!(student.knob_value("limit"), "7");
    student.command(Command::TurnPage(1));
    assert_eq!(student.document().draft.pictures.len(), 2);
}

#[test]
fn the_editor_and_the_launch_write_the_files() {
    let mut tab = from_template();
    tab.turn_knob("limit", "5");
    tab.replace("= in[i]", "= 2 * in[i]");
    let kernel = &manuscript(&tab).files["kernel.cu"];
    assert!(kernel.contains("2 * in[i]") && kernel.contains("LIMIT 20"));
    tab.replace("LIMIT 5", "LIMIT ");
    tab.replace("LIMIT \n", "LIMIT 9\n");
    tab.command(Command::Set(SettingChange::Argument {
        launch: None,
        name: "out".into(),
        value: json!({"length": 40}),
    }));
    assert!(!tab.document().has_edits());

    let student = student_of(&tab);
    assert_eq!(student.source(), tab.source());
    assert_eq!(student.knob_value("limit"), "9");
    assert_eq!(student.document().draft.args["out"], json!({"length": 40}));
}

#[test]
fn an_edit_goes_to_the_file_that_its_line_is_from() {
    let mut tab = Tab::open(PLAYGROUND);
    let scan = lessons::find("scan").unwrap();
    tab.command(Command::Write(Writing::Copy(scan.clone())));
    tab.fill(&format!("{}// last\n", tab.source()));
    tab.fill(&format!("// first\n{}", tab.source()));
    let files = &manuscript(&tab).files;
    assert_eq!(
        files["scan.cuh"],
        scan.files["scan.cuh"].clone() + "// last\n"
    );
    assert!(files["doubling.cu"].starts_with("// first\n"));
}

#[test]
fn a_mistake_is_at_its_line_while_the_last_good_preview_stays() {
    let mut tab = from_template();
    change_file(&mut tab, MAIN, "block = 32", "blok = 16");
    let mistake = &manuscript(&tab).mistakes[0];
    assert_eq!((mistake.file.as_str(), mistake.line), (MAIN, 10));
    assert_eq!(tab.session.state, RunState::Ready);
    assert_eq!(tab.document().draft.block().count(), 32);
    change_file(&mut tab, MAIN, "blok", "block");
    assert_eq!(tab.document().draft.block().count(), 16);

    change_file(&mut tab, "kernel.cu", "out[i]", "uot[i]");
    assert_eq!(mistakes_of_runs(&mut tab), [("kernel.cu".into(), 6)]);
}

#[test]
fn a_kernel_that_is_pasted_over_the_template_stays_through_its_mistakes() {
    let mut tab = from_template();
    tab.fill(SCALE);
    assert_eq!(manuscript(&tab).mistakes[0].line, 6);
    tab.command(Command::TurnPage(1));
    tab.reload();
    tab.replace("+ STEP", "- STEP");
    edit(&mut tab, LessonEdit::RemoveKnob("limit".into()));
    assert_eq!(student_of(&tab).source(), SCALE.replace("+ STEP", "- STEP"));
}

#[test]
fn a_copy_of_each_built_in_lesson_runs_as_that_does() {
    let mut tab = Tab::open(PLAYGROUND);
    for lesson in lessons::all() {
        let command = Command::Write(Writing::Copy(lesson.clone()));
        tab.session.document.apply(command).unwrap();
        tab.storage.lock().entries.clear();
        let copy = Lesson::read(&manuscript(&tab).files).unwrap();
        assert_eq!(copy.pages.len(), lesson.pages.len());
        for (own, original) in Visit::of_each_page(&copy).zip(Visit::of_each_page(lesson)) {
            let mut scenario = own.scenario().unwrap();
            scenario.title = Some(lesson.title.clone());
            assert_eq!(scenario, original.scenario().unwrap());
            assert_eq!(own.page().nodes(), original.page().nodes());
        }
        let text = &copy.files[MAIN];
        assert_eq!(Script::read(text).unwrap().to_string(), *text);
    }
}

#[test]
fn a_lesson_from_an_exercise_leaves_its_private_inputs_behind() {
    let mut tab = Tab::open(PLAYGROUND);
    let exercise = include_str!("../../released/exercise.json");
    tab.command(Command::OpenFiles(vec![super::file("a.json", exercise)]));
    let cases = tab.document().draft.exercise.clone().unwrap().cases;
    tab.command(Command::Write(Writing::FromDraft));
    assert_eq!(mistakes_of_runs(&mut tab), []);
    let files = manuscript(&tab).files.clone();
    assert!(files[MAIN].contains("seed = 1") && !files[MAIN].contains("seed = 5"));
    let last = Box::new(cases.last().unwrap().clone());
    tab.command(Command::Set(SettingChange::RunCase(last)));
    assert!(tab.document().has_edits() && manuscript(&tab).files == files);
    let given = student_of(&tab).document().draft.exercise.clone().unwrap();
    let public = Vec::from_iter(cases.iter().filter(|case| !case.private).cloned());
    assert!(public.len() < cases.len());
    assert_eq!(given.cases, public);
}
