//! Runs the command, on files of the test's own.

use std::path::PathBuf;
use std::process::Command;

pub struct Said {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn warpscope(arguments: &[&str]) -> Said {
    let output = Command::new(env!("CARGO_BIN_EXE_warpscope"))
        .args(arguments)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Said {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

pub fn file(name: &str, contents: impl AsRef<[u8]>) -> String {
    let test = std::thread::current().name().unwrap().to_string();
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(test);
    std::fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
    std::fs::write(folder.join(name), contents).unwrap();
    folder.join(name).display().to_string()
}
