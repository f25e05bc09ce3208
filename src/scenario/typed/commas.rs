//! A comma may part two numbers, mark thousands or begin the decimals. Where a list could be read in
//! two ways, it is refused.

use crate::diagnostic::{Result, Span, bail};
use crate::words::pattern;
use regex_lite::Regex;
use std::sync::LazyLock;

/// Numbers with nothing but a comma between each and the next.
static RUN: LazyLock<Regex> = LazyLock::new(|| pattern(r"[\d.]+(?:,[-+]?[\d.]+)*"));
static THOUSANDS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$"));
static DECIMAL: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\d+(?:\.\d{3})*,\d+$"));
static SPACED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:^|[^\d.])([1-9]\d{0,2}(?: 0\d\d|[\u{202f}\u{2009}]\d{3}))\b"));
/// A spreadsheet's cell, in the form that accounts give a negative number.
static BRACKETED: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^\([\d.]+\)"));

pub fn check(text: &str) -> Result<()> {
    if let Some(cell) = BRACKETED.find(text).filter(|it| it.as_str() != text.trim()) {
        let number = cell.as_str().trim_matches(['(', ')']);
        bail!(
            Span::new(cell.start(), cell.end()),
            "the brackets in `({number})` may mark a negative number";
            "write `-{number}` or `{number}`"
        );
    }
    if let Some(spaced) = SPACED.captures(text).and_then(|found| found.get(1)) {
        bail!(
            Span::new(spaced.start(), spaced.end()),
            "the space in `{}` may mark thousands, or part two numbers", spaced.as_str();
            "write a number with no space in it, and with no zeros in front"
        );
    }
    let runs = Vec::from_iter(RUN.find_iter(text));
    let with_commas = Vec::from_iter(runs.iter().filter(|run| run.as_str().contains(',')));
    // Rows in brackets, and a line that ends in a comma, show that commas part the numbers.
    let is_plain_list = text.matches(['[', '{', '(']).count() > 1
        || text.lines().any(|line| line.trim_end().ends_with(','));
    let are_all = |form: &Regex| {
        runs.len() > 1 && !is_plain_list && with_commas.iter().all(|it| form.is_match(it.as_str()))
    };
    let has_zero_in_front =
        |run: &str| THOUSANDS.is_match(run) && run.split(',').any(|part| part.starts_with('0'));
    let padded = with_commas
        .iter()
        .find(|run| has_zero_in_front(run.as_str()));
    let Some(run) = padded.or(with_commas.first()) else {
        return Ok(());
    };
    let written = run.as_str();
    let span = Span::new(run.start(), run.end());
    let apart = written.replace(',', ", ");
    if padded.is_some() || are_all(&THOUSANDS) {
        bail!(
            span,
            "the comma in `{written}` may mark thousands, or part two numbers";
            "write `{}` for one number, or put a space after each comma", written.replace(',', "")
        );
    }
    if are_all(&DECIMAL) && !text.contains(", ") {
        bail!(
            span,
            "the comma in `{written}` may begin the decimals, or part two numbers";
            "write `{}` for one number, or `{apart}` for two",
            written.replace('.', "").replace(',', ".")
        );
    }
    Ok(())
}

pub fn without_thousands(number: &str) -> String {
    match THOUSANDS.is_match(number) {
        true => number.replace(',', ""),
        false => number.into(),
    }
}
