//! Counts as a message words them.

/// "8,000,000".
pub fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

/// "1 test" or "2,500 tests", from the plural.
pub fn counted(count: impl TryInto<u64>, plural: &str) -> String {
    match count.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {}", singular(plural)),
        count => format!("{} {plural}", grouped(count)),
    }
}

fn singular(plural: &str) -> String {
    let endings = [("sses", "ss"), ("ches", "ch"), ("ies", "y"), ("s", "")];
    let replaced = |(old, new): (&str, &str)| Some([plural.strip_suffix(old)?, new].concat());
    endings.into_iter().find_map(replaced).unwrap_or_else(|| plural.to_owned())
}

#[cfg(test)]
mod tests {
    use super::counted;

    #[test]
    fn only_one_is_singular() {
        let plurals = ["classes", "branches", "boundaries", "extra states"];
        let ones = ["1 class", "1 branch", "1 boundary", "1 extra state"];
        assert_eq!(plurals.map(|plural| counted(1, plural)), ones);
        assert_eq!(
            [0, 1_002_003].map(|count| counted(count, "tests")),
            ["0 tests", "1,002,003 tests"]
        );
    }
}
