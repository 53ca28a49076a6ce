//! Text as editors save it, and its lines.

use std::ops::Range;

/// Text without a byte-order mark, and with plain line ends.
pub fn clean(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    }
}

/// The line of a byte offset, from 1.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
}

/// The bytes of a line, counted from 1, without its end.
pub fn span_of_line(text: &str, line: usize) -> Range<usize> {
    let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    start..start + text[start..].lines().next().map_or(0, str::len)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lines_span_is_on_that_line() {
        let text = clean("\u{feff}é\r\n\rlast");
        assert_eq!([1, 2, 3, 9].map(|line| span_of_line(&text, line)), [0..2, 3..3, 4..8, 8..8]);
        assert_eq!([2, 3, 4].map(|offset| line_at(&text, offset)), [1, 2, 3]);
    }
}
