//! What an edit did to a source, told from its text alone: it may not compile.

use crate::cuda::has_main;
use crate::diagnostic::SourceLine;
use crate::scenario::Scenario;
use crate::words::common_ends;
use std::collections::{BTreeSet, HashSet};

/// An edit that adds more than this at once was pasted.
const MOST_TYPED: usize = 12;
/// A text with no more than this in it is not worth a draft of its own.
const SCRAP: usize = 20;

pub fn kernel_names(source: &str) -> impl Iterator<Item = &str> {
    source.split("__global__").skip(1).filter_map(name_in_head)
}

/// Whether it has a kernel with a body, and not only a prototype.
pub fn defines_kernel(source: &str) -> bool {
    let has_body = |head: &str| head.matches(['{', ';']).next() == Some("{");
    source.split("__global__").skip(1).any(has_body)
}

/// The word before the first bracket that is not an attribute's, as that of `__launch_bounds__` is.
fn name_in_head(head: &str) -> Option<&str> {
    let head = head.split(['{', ';']).next()?;
    let word_before = |(at, _): (usize, &str)| {
        let before = head[..at].trim_end();
        before
            .rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .next()
    };
    let is_attribute = |word: &str| word.starts_with("__") && word.ends_with("__");
    head.match_indices('(')
        .filter_map(word_before)
        .find(|word| !word.is_empty() && !is_attribute(word))
}

/// Whether an edit has thrown most of a text away at once.
pub fn is_replaced(before: &str, after: &str) -> bool {
    let (same_start, same_end) = common_ends(before, after);
    let is_mostly_cut = 2 * (same_start + same_end) < before.len();
    before.trim().len() > SCRAP && is_mostly_cut && !most_lines_stay(before, after)
}

fn most_lines_stay(before: &str, after: &str) -> bool {
    let kept: HashSet<&str> = after.lines().map(str::trim).collect();
    let lines: Vec<&str> = before
        .lines()
        .map(str::trim)
        .filter(|line| line.len() > 3)
        .collect();
    2 * lines.iter().filter(|line| kept.contains(*line)).count() > lines.len()
}

/// Whether `after` is a kernel that was pasted over `before`, and not that one under another name.
/// `last_kernel` is the latest text that had one, in case the editor was cleared first.
pub fn is_another_kernel(last_kernel: &str, before: &str, after: &str) -> bool {
    let (same_start, same_end) = common_ends(before, after);
    if after.len() - same_start - same_end <= MOST_TYPED {
        return false;
    }
    let old_names: HashSet<&str> = kernel_names(last_kernel).collect();
    let new_names: HashSet<&str> = kernel_names(after).collect();
    let (same_start, same_end) = common_ends(last_kernel, after);
    let removed = &last_kernel.as_bytes()[same_start..last_kernel.len() - same_end];
    !new_names.is_empty()
        && old_names.is_disjoint(&new_names)
        && removed.contains(&b'{')
        && !most_lines_stay(last_kernel, after)
}

/// Whether `after` is a whole program that was pasted over `before`, or into a cleared editor.
pub fn is_pasted_program(before: &str, after: &str) -> bool {
    let (same_start, same_end) = common_ends(before, after);
    let is_pasted = after.len() - same_start - same_end > MOST_TYPED;
    is_pasted && (before.trim().is_empty() || is_replaced(before, after)) && has_main(after)
}

/// Those of a file that is gone are dropped.
pub fn moved_breakpoints(
    breakpoints: &BTreeSet<SourceLine>,
    before: &Scenario,
    after: &Scenario,
) -> BTreeSet<SourceLine> {
    let mut moved = BTreeSet::new();
    for (file, text) in after.texts() {
        let own = breakpoints.iter().filter_map(|line| line.number_in(file));
        let old = before.text_of(file).unwrap_or_default();
        for number in moved_lines(&own.collect(), old, text) {
            moved.insert(file.line(number));
        }
    }
    moved
}

/// Each of `lines` follows its statement through an edit. One whose statement is gone is dropped.
fn moved_lines(lines: &BTreeSet<u32>, before: &str, after: &str) -> BTreeSet<u32> {
    if lines.is_empty() {
        return BTreeSet::new();
    }
    let old: Vec<&str> = before.split('\n').map(str::trim).collect();
    let new: Vec<&str> = after.split('\n').map(str::trim).collect();
    let same_above = old
        .iter()
        .zip(&new)
        .take_while(|(old, new)| old == new)
        .count();
    let from_below = old[same_above..]
        .iter()
        .rev()
        .zip(new[same_above..].iter().rev());
    let same_below = from_below.take_while(|(old, new)| old == new).count();
    let changed = same_above..new.len() - same_below;
    let moved = |index: usize| {
        let text = *old.get(index)?;
        if index < same_above {
            return Some(index);
        }
        if index >= old.len() - same_below {
            return Some(index + new.len() - old.len());
        }
        let nearest = |is_it: &dyn Fn(&str) -> bool| {
            changed
                .clone()
                .filter(|&at| is_it(new[at]))
                .min_by_key(|at| at.abs_diff(index))
        };
        let is_split_or_joined =
            |line: &str| !line.is_empty() && (text.starts_with(line) || line.contains(text));
        let in_place = changed.contains(&index).then_some(index);
        nearest(&|line| line == text)
            .or_else(|| nearest(&is_split_or_joined))
            .or(in_place)
    };
    let indices = lines
        .iter()
        .filter_map(|&line| moved((line as usize).checked_sub(1)?));
    indices.map(|index| index as u32 + 1).collect()
}

#[cfg(test)]
mod tests {
    use super::{is_another_kernel, is_replaced, kernel_names, moved_lines};

    const KERNEL: &str = "__global__ void __launch_bounds__(64) k(int* x) {\
        \n  int a = 1;\n  int b = 2;\n  x[0] = a + b;\n}";

    #[test]
    fn attributes_are_not_names() {
        let source = "__global__ __launch_bounds__(2 * (N + 1), 2) void a (int) {} \
            __global__ void ns::b() {}";
        assert_eq!(kernel_names(source).collect::<Vec<_>>(), ["a", "b"]);
        assert_eq!(kernel_names("// __global__ functions; call(it)").count(), 0);
    }

    #[test]
    fn only_a_pasted_kernel_is_another() {
        let is_another = |after: &str| is_another_kernel(KERNEL, KERNEL, after);
        let other = "__global__ void other() {\n  doWork(1);\n}";
        assert!(is_another(other));
        assert!(is_another_kernel(KERNEL, "", other));
        assert!(!is_another(
            &KERNEL.replace(" k(", " a_much_longer_name_than_before(")
        ));
        assert!(!is_another(
            &KERNEL.replace("  int a", "  // a comment that was pasted\n  int a")
        ));
        assert!(!is_another(&format!("{KERNEL}\n{other}")));
    }

    #[test]
    fn indenting_everything_replaces_nothing() {
        assert!(is_replaced(KERNEL, "_"));
        assert!(!is_replaced(
            KERNEL,
            &format!("  {}", KERNEL.replace('\n', "\n  "))
        ));
    }

    #[test]
    fn a_breakpoint_follows_its_statement() {
        let after = |old: &str, new: &str| {
            Vec::from_iter(moved_lines(&[3].into(), KERNEL, &KERNEL.replace(old, new)))
        };
        assert_eq!(after("  int b", "  int c = 3;\n  int b"), [4]);
        assert_eq!(after("  int b", "  \n  int b"), [4]);
        assert_eq!(after("2;", "2;\n  "), [3]);
        assert_eq!(after("b = 2", "b =\n 2"), [3]);
        assert_eq!(after("b = 2", "beta = 20"), [3]);
        assert_eq!(after("1;\n  int b", "1; int b"), [2]);
        assert_eq!(
            after("  int a = 1;\n  int b = 2;", "  int b = 2;\n  int a = 1;"),
            [2]
        );
        assert!(after("  int b = 2;\n", "").is_empty());
    }
}
