//! Takes apart the markup of a chart, so that two versions can be compared as text. It relies on
//! the charts' escaping: `<` and `>` stand only round tags.

/// The elements in some markup, or nothing if there are words between them.
pub fn elements(markup: &str) -> Option<Vec<&str>> {
    let (mut found, mut depth, mut start, mut at) = (Vec::new(), 0_usize, 0, 0);
    while let Some(open) = markup[at..].find('<') {
        if depth == 0 {
            markup[at..at + open].trim().is_empty().then_some(())?;
            start = at + open;
        }
        let rest = &markup[at + open..];
        let tag = &rest[..=rest.find('>')?];
        at += open + tag.len();
        depth = match () {
            () if tag.starts_with("</") => depth.checked_sub(1)?,
            () => depth + usize::from(!tag.ends_with("/>")),
        };
        if depth == 0 {
            found.push(&markup[start..at]);
        }
    }
    (depth == 0 && markup[at..].trim().is_empty()).then_some(found)
}

/// An element's opening tag, and what is inside it.
pub fn open(element: &str) -> (&str, &str) {
    let (tag, rest) = element.split_once('>').unwrap_or((element, ""));
    (tag, &rest[..rest.rfind('<').unwrap_or(0)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn elements_are_found_at_one_depth() {
        let group = r#"<g fill="a"><g><path d="M0"/></g><text>1 &lt; 2</text></g>"#;
        assert_eq!(elements(&format!("<path/>\n{group} ")), Some(vec!["<path/>", group]));
        let (tag, inside) = open(group);
        assert_eq!((tag, elements(inside).map(|found| found.len())), (r#"<g fill="a""#, Some(2)));
        assert_eq!(open("<path/>"), ("<path/", ""));
        for mixed in ["words", "a<tspan/>", "<tspan/>a", "<g>", "</g>"] {
            assert_eq!(elements(mixed), None, "{mixed}");
        }
    }
}
