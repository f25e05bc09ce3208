//! Numbers and lists as they read in a sentence.

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 lane`, `2 lanes`.
pub fn count(number: impl Into<u64>, noun: &str) -> String {
    let number = number.into();
    let ending = match (number, noun.ends_with('s') || noun.ends_with("ch")) {
        (1, _) => "",
        (_, true) => "es",
        (_, false) => "s",
    };
    format!("{} {noun}{ending}", grouped(number))
}

/// `4.8`, `32`, `1,200`: a decimal only where it matters.
pub fn rounded(number: f64) -> String {
    let tenths = (number * 10.0).round() as u64;
    if tenths < 100 && !tenths.is_multiple_of(10) {
        format!("{}.{}", tenths / 10, tenths % 10)
    } else {
        grouped(number.round() as u64)
    }
}

/// `850 ns`, `4.1 µs`, `390 µs`, `3.7 ms`.
pub fn time(nanoseconds: f64) -> String {
    scaled(nanoseconds, ["ns", "µs", "ms", "s"])
}

/// `96 bytes`, `8.4 MB`.
pub fn size(bytes: u64) -> String {
    scaled(bytes as f64, ["bytes", "kB", "MB", "GB"])
}

/// Each unit is a thousand times the one before.
fn scaled(mut amount: f64, units: [&str; 4]) -> String {
    let mut unit = 0;
    while amount >= 999.5 && unit + 1 < units.len() {
        amount /= 1000.0;
        unit += 1;
    }
    if unit > 0 && amount < 99.95 {
        format!("{amount:.1} {}", units[unit])
    } else {
        format!("{} {}", grouped(amount.round() as u64), units[unit])
    }
}

/// For the start of a sentence.
pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// `a`, `a and b`, `a, b and c`.
pub fn list(items: impl IntoIterator<Item = String>, last_word: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        format!("{} {last_word} {last}", items.join(", "))
    }
}

/// `a, b, c`.
pub fn commas(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<_>>().join(", ")
}

/// Like [`list`], with each item marked as code.
pub fn code_list<'a>(names: impl IntoIterator<Item = &'a str>, last_word: &str) -> String {
    list(names.into_iter().map(|name| format!("`{name}`")), last_word)
}

/// The lanes of a mask: `lane 3`, `lanes 0, 2 and 5–9`.
pub fn lanes(mask: u32) -> String {
    const MOST_RUNS: usize = 6;
    let mut runs = Vec::new();
    let mut rest = u64::from(mask);
    while rest != 0 && runs.len() < MOST_RUNS {
        let first = rest.trailing_zeros();
        let length = (rest >> first).trailing_ones();
        let shown = if length > 2 { length } else { 1 };
        runs.push(if shown > 1 {
            format!("{first}–{}", first + shown - 1)
        } else {
            first.to_string()
        });
        rest &= !0 << (first + shown);
    }
    if rest != 0 {
        runs.push(format!("{} more", rest.count_ones()));
    }
    format!(
        "{} {}",
        if mask.count_ones() == 1 {
            "lane"
        } else {
            "lanes"
        },
        list(runs, "and")
    )
}

/// `waits` for one lane, and `wait` for several.
pub fn verb_for(mask: u32, verb: &str) -> String {
    let ending = match verb {
        _ if mask.count_ones() != 1 => "",
        "go" => "es",
        _ => "s",
    };
    format!("{verb}{ending}")
}

/// `part` as a whole percentage of `whole`, which reads 0 or 100 only when it is exactly that.
pub fn percent(part: u64, whole: u64) -> u64 {
    match part {
        0 => 0,
        _ if part >= whole => 100,
        _ => ((part as f64 * 100.0 / whole as f64).round() as u64).clamp(1, 99),
    }
}

/// How many bytes two texts share at their starts, and then at their ends.
pub fn common_ends(before: &str, after: &str) -> (usize, usize) {
    let start = before
        .bytes()
        .zip(after.bytes())
        .take_while(|(a, b)| a == b)
        .count();
    let ends = before
        .bytes()
        .skip(start)
        .rev()
        .zip(after.bytes().skip(start).rev());
    (start, ends.take_while(|(a, b)| a == b).count())
}

/// A regular expression that is written in the code.
pub fn pattern(text: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(text).expect("the pattern is valid")
}
