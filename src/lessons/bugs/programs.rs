//! The exercises whose bug is in a whole program. Each expects it to print what plain sequential
//! code gives, with no findings.

use crate::lessons::{Lesson, LessonText, Page};
use crate::scenario::{Expect, Scenario};

/// Enough for any way to mend a program, and soon reached by a loop that does not end.
const STEP_LIMIT: u64 = 2_000_000;

/// The task and its hint.
const PAGES: &[Page] = &[Page::PLAIN; 2];

pub static BAD_LAUNCH: Lesson = Lesson {
    id: "bad-launch",
    revision: 1,
    text: LessonText::new(include_str!("bad_launch/lesson.md")),
    knobs: &[],
    pages: PAGES,
    build: |_| {
        let sum: i32 = (0..2000).map(|number| number * number % 10).sum();
        let line = format!("The last digits add up to {sum}");
        Ok(printing(include_str!("bad_launch/program.cu"), &line))
    },
};

pub static WRONG_MEMORY: Lesson = Lesson {
    id: "wrong-memory",
    revision: 1,
    text: LessonText::new(include_str!("wrong_memory/lesson.md")),
    knobs: &[],
    pages: PAGES,
    build: |_| {
        let fahrenheit = |day: i32| (day - 5) * 9 / 5 + 32;
        let line = format!("From {} to {}", fahrenheit(0), fahrenheit(31));
        Ok(printing(include_str!("wrong_memory/program.cu"), &line))
    },
};

pub static UNSET_MEMORY: Lesson = Lesson {
    id: "unset-memory",
    revision: 1,
    text: LessonText::new(include_str!("unset_memory/lesson.md")),
    knobs: &[],
    pages: PAGES,
    build: |_| {
        let line = format!("The sum is {}", (0..64).sum::<i32>());
        Ok(printing(include_str!("unset_memory/program.cu"), &line))
    },
};

pub static USE_AFTER_FREE: Lesson = Lesson {
    id: "use-after-free",
    revision: 1,
    text: LessonText::new(include_str!("use_after_free/lesson.md")),
    knobs: &[],
    pages: PAGES,
    build: |_| {
        let line = format!("The last square is {}", 31 * 31);
        Ok(printing(include_str!("use_after_free/program.cu"), &line))
    },
};

pub static UNSYNCHRONIZED: Lesson = Lesson {
    id: "unsynchronized",
    revision: 1,
    text: LessonText::new(include_str!("unsynchronized/lesson.md")),
    knobs: &[],
    pages: PAGES,
    build: |_| {
        let line = format!("{} multiples of 3", (0..64).step_by(3).count());
        Ok(printing(include_str!("unsynchronized/program.cu"), &line))
    },
};

pub static BAD_FORMAT: Lesson = Lesson {
    id: "bad-format",
    revision: 1,
    text: LessonText::new(include_str!("bad_format/lesson.md")),
    knobs: &[],
    pages: PAGES,
    build: |_| {
        let line = format!("{:.2} points a game", 45.0 / 4.0);
        Ok(printing(include_str!("bad_format/program.cu"), &line))
    },
};

pub static FAILED_CALL: Lesson = Lesson {
    id: "failed-call",
    revision: 1,
    text: LessonText::new(include_str!("failed_call/lesson.md")),
    knobs: &[],
    pages: PAGES,
    build: |_| {
        let line = format!("The mark is {}", (60 * 20 + 70 * 30 + 90 * 50) / 100);
        Ok(printing(include_str!("failed_call/program.cu"), &line))
    },
};

fn printing(source: &str, line: &str) -> Scenario {
    let mut scenario = Scenario::of_source(source);
    scenario.main = true;
    scenario.step_limit = Some(STEP_LIMIT);
    scenario.expect = Some(Expect {
        printed: Some(format!("{line}\n")),
        exit_code: Some(0),
        ..Expect::default()
    });
    scenario
}
