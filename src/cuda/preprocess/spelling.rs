//! From tokens to text, and the tokens that have two spellings.

use crate::cuda::lexer::{Kind, Token};

/// Tokens as text, with one space wherever there was any.
pub fn of(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        text += if token.after_space { " " } else { "" };
        text += &token.text;
    }
    text.trim_start().into()
}

/// As it has to stand between the quotes of a string.
pub fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('\n', "\\n")
}

/// What stands between the quotes of a plain string, as it is written.
pub fn unquoted(token: &Token) -> Option<&str> {
    let inner = token.text.strip_prefix('"')?.strip_suffix('"');
    inner.filter(|_| token.kind == Kind::Text)
}

/// Makes `&&` of `and`, and so on. That comes after macros, since `#` keeps the word.
pub fn respell_operator(token: &mut Token) {
    let operator = match &*token.text {
        "and" => "&&",
        "or" => "||",
        "not" => "!",
        "xor" => "^",
        "bitand" => "&",
        "bitor" => "|",
        "compl" => "~",
        "not_eq" => "!=",
        "and_eq" => "&=",
        "or_eq" => "|=",
        "xor_eq" => "^=",
        _ => return,
    };
    token.kind = Kind::Punctuation;
    token.text = operator.into();
}
