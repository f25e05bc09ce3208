//! Reading what the command is given: files, links and flags.

use super::annotated::{self, Annotator};
use super::headers;
use super::opening::{self, Opened, read_bytes, read_text};
use crate::diagnostic::path::{has_ending, last_part, normal};
use crate::diagnostic::{Diagnostic, ErrorKind, check_path};
use crate::document::Program;
use crate::lessons;
use crate::machine::{Finding, FindingKind, Job, Scheduler};
use crate::scenario::link::Link;
use crate::scenario::{
    MAX_DATA_BYTES, Proposal, Scenario, ScenarioFile, guess, is_source, is_unit, typed,
};
use annotate_snippets::Level;
use serde_json::json;
use std::io;
use std::path::{Path, PathBuf};

/// What to print on standard error before exiting with 2.
pub struct Failure(pub String);

impl Failure {
    pub fn in_text(error: &Diagnostic, name: &str, text: &str) -> Self {
        Self(annotated::in_text(
            Level::ERROR,
            error,
            name,
            text,
            io::stderr(),
        ))
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::in_text(
            &Diagnostic {
                span: None,
                ..error
            },
            "",
            "",
        )
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self(String::new()),
            _ => Diagnostic::new(format!("cannot write the output: {error}"))
                .with_kind(ErrorKind::Io)
                .into(),
        }
    }
}

#[derive(Clone)]
pub struct LoadedInput {
    pub scenario: Scenario,
    /// What to call the source in messages.
    pub source_name: String,
    /// Where it is, if it is a bare source file. Only such a one has headers on the disk.
    pub source_path: Option<PathBuf>,
    /// Whether what the launch leaves out may be guessed.
    may_guess: bool,
    /// After [`LoadedInput::job`], what was.
    pub proposal: Option<Proposal>,
    /// The link or the saved file that it came from, if that says where to look.
    pub link: Option<Link>,
}

impl LoadedInput {
    fn new(scenario: Scenario, source_name: String, may_guess: bool) -> Self {
        Self {
            scenario,
            source_name,
            source_path: None,
            may_guess,
            proposal: None,
            link: None,
        }
    }

    fn bare(path: &Path, text: &str, may_guess: bool) -> Self {
        let mut scenario = Scenario::of_source(text);
        let name = path
            .file_name()
            .map(|name| name.to_string_lossy().into_owned());
        scenario.source_name = name.filter(|name| name != "-" && check_path(name).is_ok());
        Self {
            source_path: Some(path.into()),
            ..Self::new(scenario, path.display().to_string(), may_guess)
        }
    }

    pub fn read(argument: &str, flags: &CompilerFlags) -> Result<Self, Failure> {
        Self::open(argument)?.with_flags(flags)
    }

    fn with_flags(mut self, flags: &CompilerFlags) -> Result<Self, Failure> {
        for define in &flags.defines {
            let (name, value) = define.split_once('=').unwrap_or((define, "1"));
            self.scenario.defines.insert(name.into(), value.into());
        }
        self.scenario.scheduler = flags.scheduler.or(self.scenario.scheduler);
        match &self.source_path {
            Some(path) => headers::add_to(&mut self.scenario, path, &flags.include_dirs)?,
            None if flags.include_dirs.is_empty() => {}
            None => eprintln!(
                "warning: `-I` is ignored, since a scenario or a link has its headers in its `files`"
            ),
        }
        let is_changed = !flags.defines.is_empty() || flags.scheduler.is_some();
        if let Some(link) = self.link.as_mut().filter(|_| is_changed) {
            link.scenario = Some(self.scenario.clone());
        }
        Ok(self)
    }

    fn open(argument: &str) -> Result<Self, Failure> {
        let path = Path::new(argument);
        let is_link =
            argument.contains('#') || argument.contains("://") || argument.starts_with("v1.");
        if is_link && !path.exists() {
            return Self::of_link(Link::decode(argument)?, "link".into());
        }
        if !path.exists() && lessons::find(argument).is_ok() {
            let error = Diagnostic::new(format!("there is no file {argument}"));
            let hint = format!("for the lesson, give its link: '#lesson/{argument}'");
            return Err(error.with_kind(ErrorKind::Io).hint(hint).into());
        }
        match opening::open(path)? {
            Opened::Text(text) => Self::of_text(path, &text),
            Opened::Program(program) => Ok(Self::of_bundle(*program, path)),
        }
    }

    /// A source, a link among other words, or a scenario.
    fn of_text(path: &Path, text: &str) -> Result<Self, Failure> {
        let name = path.to_string_lossy();
        let is_json = name == "-" || has_ending(&name, "json");
        let argument = if name == "-" { "standard input" } else { &name };
        if !text.trim_start().starts_with('{') {
            match Link::from_text(text) {
                Some(link) => return Self::of_link(link?, format!("the link in {argument}")),
                None if !is_json => return Ok(Self::bare(path, text, true)),
                None => {}
            }
        }
        let placed = |error: Diagnostic| Failure::in_text(&error, argument, text);
        let file = ScenarioFile::read(text).map_err(placed)?;
        for key in &file.unknown_keys {
            eprintln!("warning: {argument}: the key {key:?} means nothing, and is ignored");
        }
        let mut source_name = format!("the source of {argument}");
        if file.is_saved_view() {
            return Self::of_link(file.into_link().map_err(placed)?, source_name);
        }
        let mut scenario = file.scenario;
        if scenario.source.is_none() {
            let beside = path.with_extension("cu");
            let missing = |error: Diagnostic| {
                let Failure(message) = error.into();
                Failure(format!(
                    "{message}{argument} has no `source`, so its kernel is looked for there\n"
                ))
            };
            scenario.source = Some(read_text(&beside).map_err(missing)?);
            source_name = beside.display().to_string();
        }
        Ok(Self::new(scenario, source_name, false))
    }

    /// As in the page, it is run from its `main` if it has one.
    fn of_bundle(program: Program, path: &Path) -> Self {
        let may_guess = program.scenario.is_none();
        let scenario = program.scenario.unwrap_or(Scenario::of_code(program.code));
        let main = scenario.main_name();
        let name = match path.ends_with(main) {
            true => path.into(),
            false => path.join(main),
        };
        Self::new(scenario, name.display().to_string(), may_guess)
    }

    fn of_link(link: Link, source_name: String) -> Result<Self, Failure> {
        let input = Self::new(lessons::open(&link)?.0, source_name, true);
        Ok(Self {
            link: Some(link),
            ..input
        })
    }

    /// Whether it was read from source files, and not from a scenario or a link.
    pub fn is_bare(&self) -> bool {
        self.source_path.is_some()
    }

    /// Whether it is code alone, with no scenario or link to say how it runs.
    pub fn is_guessed_code(&self) -> bool {
        self.may_guess && self.link.is_none()
    }

    pub fn into_link(self) -> Link {
        self.link.unwrap_or(Link {
            scenario: Some(self.scenario),
            ..Link::default()
        })
    }

    pub fn of_source(path: &Path, flags: &CompilerFlags) -> Result<Self, Failure> {
        let mut input = Self::of_code(path)?;
        input.scenario.main = false;
        input.with_flags(flags)
    }

    fn of_code(path: &Path) -> Result<Self, Failure> {
        Ok(match opening::open(path)? {
            Opened::Text(text) if Link::is_in(&text) && !is_source(&path.to_string_lossy()) => {
                Self::of_text(path, &text)?
            }
            Opened::Text(text) => Self::bare(path, &text, false),
            Opened::Program(program) => Self::of_bundle(*program, path),
        })
    }

    /// The first source among `paths` is the main file, and what is no source is data.
    pub fn of_program(paths: &[PathBuf], flags: &CompilerFlags) -> Result<Self, Failure> {
        let name_of = |path: &Path| path.to_string_lossy().into_owned();
        let is_bundle = |path: &&PathBuf| path.is_dir() || has_ending(&name_of(path), "zip ipynb");
        let unit = paths.iter().find(|path| is_unit(&name_of(path)));
        let Some(main) = unit.or(paths.iter().find(is_bundle)) else {
            let error = Diagnostic::new("none of these files is a source to compile");
            let hint = "name a `.cu`, `.cpp` or `.c` file. `warpscope run` takes a scenario";
            return Err(error.hint(hint).into());
        };
        let mut input = Self::of_code(main)?;
        let scenario = &mut input.scenario;
        scenario.main = true;
        for path in paths.iter().filter(|path| *path != main) {
            let name = name_of(path);
            if is_source(&name) {
                let name = headers::path_beside(main, path);
                if name != scenario.main_name() {
                    scenario.files.insert(name, read_text(path)?);
                }
            } else {
                let is_relative = check_path(&name).is_ok();
                let kept = if is_relative { &name } else { last_part(&name) };
                let bytes = read_bytes(path, MAX_DATA_BYTES as u64 + 1)?;
                scenario.add_data(&normal(kept), bytes);
            }
            scenario.check_data_size()?;
        }
        input.with_flags(flags)
    }

    pub fn job(&mut self) -> Result<Job, Failure> {
        if self.scenario.main {
            let error = Diagnostic::new("this takes one kernel's launch, not a whole program");
            return Err(error
                .hint("leave out `main`, and describe the launch")
                .into());
        }
        let job = if self.may_guess {
            self.guessed_job()
        } else {
            self.scenario.prepare()
        };
        job.map_err(|error| self.failure(&error))
    }

    fn guessed_job(&mut self) -> Result<Job, Diagnostic> {
        let proposal = self.proposal.insert(self.scenario.propose(false)?);
        // Whoever has named the kernel needs no list to choose from.
        if self.scenario.kernel.is_some() {
            proposal.kernels.clear();
        }
        self.scenario = proposal.scenario.clone();
        proposal.job()
    }

    /// That a guessed run has left `main` out, and how to run it. It is said before all else.
    pub fn note_on_main(&self) -> String {
        if !self.proposal.as_ref().is_some_and(|it| it.has_main) {
            return String::new();
        }
        let how = match &self.source_path {
            Some(path) => format!("use `warpscope exec {}`", path.display()),
            None => "open the link and press Run main".into(),
        };
        format!("`main` was not run, so this does not test the program. To run it, {how}.\n")
    }

    /// What ran, each value that was filled in, and where it came from.
    pub fn account(&self) -> String {
        let Some(proposal) = &self.proposal else {
            return String::new();
        };
        let mut lines = proposal.account();
        if proposal.kernels.len() > 1 {
            lines.push(format!(
                "`--kernel` chooses among {}.",
                proposal.kernels.join(", ")
            ));
        }
        if proposal.host_launches > 1 && self.scenario.launches.is_empty() {
            lines.push("`--all-launches` runs them in order.".into());
        }
        for name in &proposal.guessed {
            let value = match (name.as_str(), name.strip_prefix(guess::DEFINE)) {
                (guess::GRID, _) => typed::show_dimensions(self.scenario.grid()),
                (guess::BLOCK, _) => typed::show_dimensions(self.scenario.block()),
                (guess::SHARED, _) => self.scenario.shared_bytes.unwrap_or(0).to_string(),
                (guess::TEMPLATE, _) => self.scenario.kernel.clone().unwrap_or_default(),
                (_, Some(name)) => json!(self.scenario.defines.get(name)).to_string(),
                _ => json!(self.scenario.args.get(name)).to_string(),
            };
            let origin = if proposal.from_file.contains(name) {
                "read"
            } else {
                "guessed"
            };
            lines.push(format!("{origin} {name} = {value}"));
        }
        lines.into_iter().map(|line| line + "\n").collect()
    }

    /// That a guess may be the cause of some of a run's findings.
    pub fn caveat(&self, findings: &[Finding]) -> Option<String> {
        let is_of_run = |finding: &Finding| finding.kind != FindingKind::BadLaunch;
        let caveat = self.proposal.as_ref()?.caveat();
        caveat.filter(|_| findings.iter().any(is_of_run))
    }

    pub fn failure(&self, error: &Diagnostic) -> Failure {
        Failure(Annotator::of(self).show(Level::ERROR, error, io::stderr()))
    }
}

#[derive(clap::Args, Default)]
pub struct CompilerFlags {
    /// Define a macro
    #[arg(short = 'D', long = "define", value_name = "NAME[=VALUE]")]
    defines: Vec<String>,
    /// Look for a source file's headers in this folder too
    #[arg(short = 'I', long = "include-dir", value_name = "DIR")]
    include_dirs: Vec<PathBuf>,
    /// How a warp's lanes take turns [default: stack; for whole programs, grades and profiles, auto]
    #[arg(long, value_name = "NAME")]
    scheduler: Option<Scheduler>,
}

pub fn name_and_value<'a>(text: &'a str, flag: &str) -> Result<(&'a str, &'a str), Diagnostic> {
    text.split_once('=').ok_or_else(|| {
        Diagnostic::new(format!("`{flag} {text}` gives no value"))
            .hint(format!("write `{flag} {text}=VALUE`"))
    })
}
