//! Scalar and vector, round by round, and the chain that made each value vector.

use super::pen::{Pen, SCALAR, UNUSED, VECTOR};
use super::{Focus, Ink, InkedText, Line, Slider, Study, StudySheet, Subject, Weight};
use crate::analysis::{Analysis, Cause, Rule, Scalars, ValueId, VectorMark};
use crate::diagnostic::{Result, SourceLine, Span};
use crate::figure::frame::Anchor::{Middle, Start};
use crate::figure::palette::Colour;
use crate::figure::style::Style;
use crate::ir::{Instruction, Op, Pc, print};
use crate::words::{count, percent};

const MOST_LISTED: usize = 400;
const LONGEST_CHAIN: usize = 40;
const LONGEST_LINE: usize = 200;

/// The marks of one rule, as they stood after a round.
struct Marking<'a> {
    analysis: &'a Analysis,
    scalars: &'a Scalars,
    round: u32,
    /// The instructions that are shown.
    listed: Vec<Pc>,
}

pub fn sheet(subject: &Subject, study: &Study, focus: Focus) -> Result<StudySheet> {
    let analysis = subject.analysis()?;
    let rule = study.rule();
    let scalars = analysis.by(rule);
    let mut variables = Vec::new();
    analysis.add_variables(&mut variables);
    variables.truncate(MOST_LISTED);
    let round = focus.position.unwrap_or(u32::MAX).min(scalars.rounds);
    let marking = Marking {
        analysis,
        scalars,
        round,
        listed: analysis.instructions().take(MOST_LISTED).collect(),
    };
    let mut sheet = marking.account(subject);
    let reading = format!("{round} of {}", scalars.rounds);
    sheet.slider = Some(Slider {
        name: "Round".into(),
        value: round,
        most: scalars.rounds,
        reading,
    });
    sheet.add_drawing(
        "Spreading",
        "a column for each instruction: S stays scalar, and V turns vector in some round",
        marking.spreading(Pen::new(focus)),
    );

    let caption = if analysis.instructions().nth(MOST_LISTED).is_some() {
        "the first 400"
    } else {
        "point at one to see why"
    };
    sheet.add_table(
        "Instructions",
        caption,
        &["Kind", "Instruction", "Round"],
        marking.listing(),
    );

    // Variables are numbered after the instructions, for picking.
    let first_variable = analysis.ssa.program.code.len() as u32;
    let last_vector = variables
        .iter()
        .rposition(|variable| variable.marks[rule as usize].is_some());
    sheet.pick = focus
        .pick
        .or(last_vector.map(|index| first_variable + index as u32));
    // The lifetime rule is shown beside the simpler one, where it gains on that.
    let compares = rule == Rule::Lifetime && marking.rules_differ();
    let mut lines = Vec::new();
    for (pick, variable) in (first_variable..).zip(&variables) {
        let mut cells = vec![
            vec![(Ink::Code, variable.name.clone())],
            vec![(Ink::Prose, variable.line.compact())],
        ];
        let is_final = round == scalars.rounds;
        let is_vector = |mark: Option<(VectorMark, _)>| {
            mark.is_some_and(|mark| is_final || mark.0.round <= round)
        };
        for shown in Rule::ALL
            .into_iter()
            .filter(|&shown| compares || shown == rule)
        {
            cells.push(badge(is_vector(variable.marks[shown as usize])));
        }
        lines.push(Line {
            cells,
            pick: Some(pick),
            source_line: Some(variable.line),
            weight: Weight::Plain,
        });
    }
    let (name, line, start) = match sheet
        .pick
        .map(|pick| (pick, pick.checked_sub(first_variable)))
    {
        Some((pc, None)) => {
            let mark = scalars.instructions[pc as usize].map(|mark| (mark, None));
            (
                analysis.ssa.program.excerpt(pc),
                analysis.ssa.program.at(pc).line,
                mark,
            )
        }
        Some((_, Some(index))) if (index as usize) < variables.len() => {
            let variable = &variables[index as usize];
            (
                variable.name.clone(),
                variable.line,
                variable.marks[rule as usize],
            )
        }
        _ => (String::new(), SourceLine::default(), None),
    };
    sheet
        .add_table(
            "Variables",
            "scalar if all its values are",
            if compares {
                &["Name", "Line", "Convergent", "Lifetime"]
            } else {
                &["Name", "Line", "Kind"]
            },
            lines,
        )
        .is_aside = true;
    if !name.is_empty() {
        let caption = format!(
            "`{name}` {}",
            if start.is_some() {
                "ends as vector"
            } else {
                "stays scalar"
            }
        );
        sheet
            .add_table(
                "Why",
                &caption,
                &["Round", "Line", "Because"],
                marking.chain(name, line, start),
            )
            .is_aside = true;
    }
    Ok(sheet)
}

fn badge(is_vector: bool) -> InkedText {
    vec![if is_vector {
        (Ink::VectorBadge, "vector".into())
    } else {
        (Ink::ScalarBadge, "scalar".into())
    }]
}

impl Marking<'_> {
    fn mark(&self, pc: Pc) -> Option<VectorMark> {
        self.scalars.instructions[pc as usize].filter(|mark| mark.round <= self.round)
    }

    /// Where they agree, neither needs naming.
    fn rules_differ(&self) -> bool {
        self.analysis.as_written(Rule::Convergent) != self.analysis.as_written(Rule::Lifetime)
    }

    fn account(&self, subject: &Subject) -> StudySheet {
        let analysis = self.analysis;
        let rule = self.scalars.rule;
        let (scalar, all) = analysis.as_written(rule);
        let executed = subject.sample.scalar_share(analysis, rule);
        let by = format!(", by the {} rule", rule.name());
        let (by, rules) = match rule {
            _ if !self.rules_differ() => (
                "",
                "A value is scalar if it is sure to be the same in every lane.",
            ),
            Rule::Convergent => (
                &*by,
                "The convergent rule allows a scalar only where all of a warp's lanes run \
                 together.",
            ),
            Rule::Lifetime => (
                &*by,
                "The lifetime rule allows a scalar wherever no lane that is elsewhere still \
                 needs its own.",
            ),
        };
        let marked = |wanted: &dyn Fn(VectorMark) -> bool| {
            analysis
                .instructions()
                .filter(|&pc| self.mark(pc).is_some_and(wanted))
                .count() as u64
        };
        let (headline, detail) = match self.round {
            round if round == self.scalars.rounds => (
                format!(
                    "{scalar} of {} {} scalar.",
                    count(all, "instruction"),
                    if scalar == 1 { "is" } else { "are" }
                ),
                format!(
                    "That is {}% as written and {}% as executed{by}.",
                    percent(scalar, all),
                    percent(executed.0, executed.1),
                ),
            ),
            0 => (
                "At first, all is taken to be scalar.".into(),
                "Each round marks what the round before has reached.".into(),
            ),
            round => (
                format!(
                    "Round {round} marks {} as vector.",
                    count(marked(&|mark| mark.round == round), "instruction")
                ),
                format!("{} of {all} are still scalar.", all - marked(&|_| true)),
            ),
        };
        StudySheet::saying(
            headline,
            detail,
            format!("{rules} Arrays count as vector.{}", subject.cut()),
        )
    }

    fn spreading(&self, mut pen: Pen) -> Pen {
        let left = 8.0 * pen.character;
        let rounds = self.scalars.rounds;
        let pitch = (100.0 - left) / self.listed.len() as f64;
        let row = 3.4 / f64::from(rounds + 1);
        let now = f64::from(self.round + 1) * row;
        let width = pitch * if pitch > 0.8 { 0.9 } else { 1.0 };
        for (index, &pc) in (0..).zip(&self.listed) {
            let x = left + f64::from(index) * pitch;
            let mark = self.mark(pc);
            let turned = mark.map_or(now, |mark| f64::from(mark.round) * row);
            pen.rect(UNUSED, (x, 0.0), (width, 3.4));
            pen.rect(
                if mark.is_some() {
                    Style::Bar(Colour::MintWash)
                } else {
                    SCALAR
                },
                (x, 0.0),
                (width, turned),
            );
            pen.rect(VECTOR, (x, turned), (width, now - turned));
            if pitch > pen.character {
                pen.text(
                    Style::Remark,
                    Middle,
                    (x + width / 2.0, 3.85),
                    if mark.is_some() { "V" } else { "S" },
                );
            }
        }
        for round in (0..=rounds).step_by((0.62 / row).ceil() as usize) {
            pen.text(
                Style::Remark,
                Start,
                (0.0, ((f64::from(round) + 0.5) * row).max(0.3)),
                &format!("round {round}"),
            );
        }
        pen
    }

    fn listing(&self) -> Vec<Line> {
        let program = &*self.analysis.ssa.program;
        let mut lines = Vec::new();
        for group in self
            .listed
            .chunk_by(|&a, &b| program.at(a).line == program.at(b).line)
        {
            let number = program.at(group[0]).line;
            let source_line = Some(number);
            let text = self.marked_source(number, group);
            lines.push(Line {
                cells: vec![vec![(Ink::Prose, format!("line {number}"))], text],
                pick: None,
                source_line,
                weight: Weight::Quoted,
            });
            for &pc in group {
                let (mnemonic, operands) = print::instruction(program, pc);
                let mark = self.mark(pc);
                let round = mark.map_or(String::new(), |mark| mark.round.to_string());
                let cells = vec![
                    badge(mark.is_some()),
                    vec![(Ink::Code, format!("{mnemonic} {operands}"))],
                    vec![(Ink::Prose, round)],
                ];
                let is_fresh = self.round < self.scalars.rounds
                    && mark.is_some_and(|mark| mark.round == self.round);
                lines.push(Line {
                    cells,
                    pick: Some(pc),
                    source_line,
                    weight: if is_fresh {
                        Weight::Main
                    } else {
                        Weight::Plain
                    },
                });
            }
        }
        lines
    }

    /// A character is marked as the smallest expression around it is.
    fn marked_source(&self, line: SourceLine, instructions: &[Pc]) -> InkedText {
        let program = &*self.analysis.ssa.program;
        let mut text = InkedText::new();
        let (start, line) = program.sources.line(line).unwrap_or_default();
        for (at, letter) in line
            .char_indices()
            .skip_while(|(_, letter)| letter.is_whitespace())
            .take(LONGEST_LINE)
        {
            // A loop's jump stands for its whole head, and says nothing about the values there.
            let span = |pc: &&Pc| match program.at(**pc) {
                Instruction {
                    op: Op::Repeat { .. },
                    ..
                } => Span::default(),
                other => other.span,
            };
            let around = instructions
                .iter()
                .filter(|pc| span(pc).range().contains(&(start as usize + at)));
            let ink = match around
                .min_by_key(|pc| span(pc).range().len())
                .map(|&pc| self.mark(pc))
            {
                None => Ink::Code,
                Some(None) => Ink::ScalarCode,
                Some(Some(_)) => Ink::VectorCode,
            };
            match text.last_mut().filter(|last| last.0 == ink) {
                Some(last) => last.1.push(letter),
                None => text.push((ink, letter.into())),
            }
        }
        text
    }

    /// From what was picked back to a thread's own number, or another first cause.
    fn chain(
        &self,
        mut name: String,
        mut line: SourceLine,
        start: Option<(VectorMark, Option<ValueId>)>,
    ) -> Vec<Line> {
        let ssa = &self.analysis.ssa;
        let mut lines = Vec::new();
        let program = &*ssa.program;
        let holders = ssa.holders();
        let line_of = |value: ValueId| program.at(ssa.values[value].pc).line;
        let Some((mut mark, value)) = start else {
            return vec![Line::of(&[
                "",
                &line.compact(),
                "Nothing that differs between lanes reaches it.",
            ])];
        };
        line = value.map_or(line, line_of);
        while lines.len() < LONGEST_CHAIN {
            let behind = Scalars::behind(ssa, mark.cause);
            let next = behind.map_or(String::new(), |value| match (holders[value], mark.cause) {
                (_, Cause::Divergent(branch) | Cause::Merge(branch) | Cause::Outlives(branch)) => {
                    program.excerpt(branch)
                }
                (Some(holder), _) => program.declarations[holder].name.clone(),
                (None, _) if ssa.values[value].inputs.is_empty() => {
                    program.excerpt(ssa.values[value].pc)
                }
                (None, _) => name.clone(),
            });
            let [before, after] = match mark.cause {
                Cause::Thread => ["reads each thread's own number", ""],
                Cause::Atomic => ["is an atomic, which gives each lane its own result", ""],
                Cause::Memory => [
                    "is in an array, or in memory of which each thread has its own",
                    "",
                ],
                Cause::EveryLane => ["needs every lane to take part", ""],
                Cause::Recursion => ["belongs to a recursion, which is not followed", ""],
                Cause::Input(_) => ["depends on `", "`"],
                Cause::Divergent(_) => ["is computed while `", "` keeps some lanes elsewhere"],
                Cause::Merge(_) => [
                    "has a different value on each way that lanes come back from `",
                    "`",
                ],
                Cause::Outlives(_) => [
                    "changes while the lanes that `",
                    "` left waiting still need their own",
                ],
            };
            // A value that merely goes on under the same name is no step.
            if name != next || !matches!(mark.cause, Cause::Input(_)) {
                let because = format!("`{name}` {before}{next}{after}.");
                lines.push(Line {
                    source_line: Some(line),
                    ..Line::of(&[&mark.round.to_string(), &line.compact(), &because])
                });
            }
            let Some((value, earlier)) =
                behind.and_then(|value| Some((value, self.scalars.values[value]?)))
            else {
                break;
            };
            (name, line, mark) = (next, line_of(value), earlier);
        }
        lines
    }
}
