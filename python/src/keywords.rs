//! The library's messages name options as Rust spells them. These are the ones that Python spells otherwise.

const SPELLINGS: [(&str, &str); 8] = [
    ("`modulus`", "mod="),
    ("`Control::with_memory`", "memory="),
    ("Use `items` if", "Use items=True if"),
    ("Use `matrix` if", "Use matrix=True if"),
    ("`algorithm`", "algorithm="),
    ("`symmetry = false`", "symmetry=False"),
    ("`Printer::svg`", "svg()"),
    ("`format::write_answer`", "to_json()"),
];

pub fn respelt(message: &str) -> String {
    SPELLINGS.iter().fold(message.to_owned(), |message, (rust, python)| message.replace(rust, python))
}
