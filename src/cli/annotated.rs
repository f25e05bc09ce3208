//! Errors and findings, each with its place in the text. In colour if the stream is a terminal.

use super::input::LoadedInput;
use crate::diagnostic::{Diagnostic, Sources, Span};
use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use std::io::IsTerminal;

type Excerpt<'a> = Snippet<'a, Annotation<'a>>;

/// For one that is in a text of its own.
pub fn in_text(
    level: Level<'_>,
    error: &Diagnostic,
    name: &str,
    text: &str,
    stream: impl IsTerminal,
) -> String {
    let excerpt = error.span.and_then(|span| excerpt(name, text, span));
    render(level, error, excerpt, stream)
}

/// For any number that are in the files of an input.
pub struct Annotator<'a> {
    input: &'a LoadedInput,
    sources: Option<Sources>,
}

impl<'a> Annotator<'a> {
    pub fn of(input: &'a LoadedInput) -> Self {
        let sources = input.scenario.sources().ok();
        Self { input, sources }
    }

    pub fn show(&self, level: Level<'_>, error: &Diagnostic, stream: impl IsTerminal) -> String {
        let (Some(span), Some(sources)) = (error.span, &self.sources) else {
            return render(level, error, None, stream);
        };
        let (file, within) = sources.locate(span);
        let name = match (file.name.path(), &self.input.source_path) {
            (None, _) => self.input.source_name.clone(),
            (Some(path), Some(main)) => main.with_file_name(path).display().to_string(),
            (Some(path), None) => path.into(),
        };
        // The renderer reads all that it is given, so it gets only the lines around the span.
        let first_line = file.line_of(span.start).number.saturating_sub(1).max(1);
        let line_after = file.line_of(file.start + within.end).number + 1;
        let start_of = |line| file.line(line).map(|it| (it.0 - file.start) as usize);
        let start = start_of(first_line).unwrap_or(0);
        let text = &file.text[start..start_of(line_after).unwrap_or(file.text.len())];
        let moved = |offset: u32| (offset as usize).saturating_sub(start);
        let excerpt = excerpt(
            &name,
            text,
            Span::new(moved(within.start), moved(within.end)),
        );
        let excerpt = excerpt.map(|it| it.line_start(first_line as usize));
        render(level, error, excerpt, stream)
    }
}

fn excerpt<'a>(name: &'a str, text: &'a str, span: Span) -> Option<Excerpt<'a>> {
    text.get(span.range())?;
    let marked = AnnotationKind::Primary.span(span.range());
    Some(Snippet::source(text).path(name).annotation(marked))
}

fn render(
    level: Level<'_>,
    error: &Diagnostic,
    excerpt: Option<Excerpt>,
    stream: impl IsTerminal,
) -> String {
    let group = Group::with_title(level.primary_title(&error.message))
        .elements(excerpt)
        .elements(error.hint.iter().map(|hint| Level::HELP.message(hint)));
    let in_colour = stream.is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let renderer = if in_colour {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    renderer.render(&[group]) + "\n"
}
