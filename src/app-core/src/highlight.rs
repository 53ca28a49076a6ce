//! Source text cut into lines of pieces, each with one syntax class and at most one mark.

use edgebook_panel::SpanMark;

const C_KEYWORDS: &[&str] = &[
    "break", "case", "const", "continue", "default", "do", "else", "enum", "for", "goto", "if",
    "return", "sizeof", "static", "struct", "switch", "typedef", "while", "bool", "char", "double",
    "float", "int", "long", "short", "signed", "unsigned", "void", "true", "false",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Piece<'a> {
    pub text: &'a str,
    /// A CSS class, or empty.
    pub class: &'static str,
    /// The index of the narrowest mark that covers it.
    pub mark: Option<usize>,
}

/// There is always at least one line. Marks may be stale: any offsets are safe.
pub fn highlight<'a>(language: &str, text: &'a str, marks: &[SpanMark]) -> Vec<Vec<Piece<'a>>> {
    let mut styles = vec![("", None); text.len()];
    let mut offset = 0;
    while offset < text.len() {
        let starts_line = offset == 0 || text.as_bytes()[offset - 1] == b'\n';
        let (length, class) = token(language, &text[offset..], starts_line);
        styles[offset..offset + length].fill((class, None));
        offset += length;
    }
    let mut widest_first: Vec<_> = marks.iter().enumerate().collect();
    widest_first.sort_by_key(|(_, mark)| std::cmp::Reverse(mark.end.saturating_sub(mark.start)));
    for (index, mark) in widest_first {
        let covered = styles.iter_mut().take(mark.end.max(mark.start + 1)).skip(mark.start);
        covered.for_each(|style| style.1 = Some(index));
    }

    let mut line_start = 0;
    let cut = |line: &'a str| {
        let styles = &styles[line_start..];
        line_start += line.len() + 1;
        let line = line.strip_suffix('\r').unwrap_or(line);
        let (mut pieces, mut start) = (Vec::new(), 0);
        for end in line.char_indices().map(|(at, character)| at + character.len_utf8()) {
            if end == line.len() || styles[end] != styles[start] {
                let (class, mark) = styles[start];
                pieces.push(Piece { text: &line[start..end], class, mark });
                start = end;
            }
        }
        pieces
    };
    text.split('\n').map(cut).collect()
}

/// The line, from 1, that holds a byte.
pub fn line_of(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
}

/// The length and class of the token at the start of `rest`, which isn't empty.
fn token(language: &str, rest: &str, starts_line: bool) -> (usize, &'static str) {
    let line = rest.find('\n').unwrap_or(rest.len()).max(1);
    let word = rest.find(|next: char| !next.is_alphanumeric() && next != '_').unwrap_or(rest.len());
    let first = rest.chars().next().unwrap_or_default();
    match (language, first) {
        ("diff", '+') if starts_line => (line, "added"),
        ("diff", '-') if starts_line => (line, "removed"),
        ("diff", '@') if starts_line => (line, "comment"),
        ("c", '/') if rest.starts_with("//") => (line, "comment"),
        ("c", '/') if rest.starts_with("/*") => {
            (rest[2..].find("*/").map_or(rest.len(), |end| end + 4), "comment")
        }
        ("c", '#') | ("toml", '[') if starts_line => (line, "keyword"),
        ("toml", '#') => (line, "comment"),
        ("c" | "toml", '"' | '\'') => (quoted_length(&rest[..line], first), "string"),
        ("c" | "toml", '0'..='9') => (word, "number"),
        ("c", _) if C_KEYWORDS.contains(&&rest[..word]) => (word, "keyword"),
        _ => (word.max(first.len_utf8()), ""),
    }
}

fn quoted_length(line: &str, quote: char) -> usize {
    let mut escaped = false;
    let mut closes = |character| {
        let closes = character == quote && !escaped;
        escaped = character == '\\' && !escaped;
        closes
    };
    let end = line.char_indices().skip(1).find(|(_, character)| closes(*character));
    end.map_or(line.len(), |(at, _)| at + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_cut_across_tokens_and_the_narrowest_wins() {
        let mark = |start, end| SpanMark { start, end, ..SpanMark::default() };
        let lines = highlight("c", "if (a < 10) // x", &[mark(6, 7), mark(4, 10)]);
        let pieces: Vec<_> =
            lines[0].iter().map(|piece| (piece.text, piece.class, piece.mark)).collect();
        let expected = [
            ("if", "keyword", None),
            (" (", "", None),
            ("a ", "", Some(1)),
            ("<", "", Some(0)),
            (" ", "", Some(1)),
            ("10", "number", Some(1)),
            (") ", "", None),
            ("// x", "comment", None),
        ];
        assert_eq!(pieces, expected);
    }

    #[test]
    fn any_text_comes_back_whole() {
        let alphabet: Vec<char> = "/*\"'\\\n#[+-@ if9é𝛼".chars().collect();
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..3000 {
            let pick = |_| alphabet[usize::from(random.u8(..alphabet.len() as u8))];
            let text: String = (0..round % 24).map(pick).collect();
            let (start, end) = (random.u8(..40).into(), random.u8(..40).into());
            let marks = [SpanMark { start, end, ..SpanMark::default() }];
            let lines = highlight(["c", "toml", "diff"][round % 7 % 3], &text, &marks);
            let joined =
                |line: &Vec<Piece>| line.iter().map(|piece| piece.text).collect::<String>();
            assert_eq!(lines.iter().map(joined).collect::<Vec<_>>().join("\n"), text);
        }
    }
}
