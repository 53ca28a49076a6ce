//! Markdown as HTML that can neither run script nor fetch anything.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

/// Renders Markdown. Raw HTML stays text, an image is its description, and a link that isn't
/// relative, `http`, `https` or `mailto` is only its words.
pub fn prose(markdown: &str) -> String {
    let mut dropped_link = false;
    let options = Options::ENABLE_TABLES | Options::ENABLE_SMART_PUNCTUATION;
    let events = Parser::new_ext(markdown, options).filter_map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => None,
        Event::Start(Tag::Link { ref dest_url, .. }) if !is_safe_link(dest_url) => {
            dropped_link = true;
            None
        }
        Event::End(TagEnd::Link) if std::mem::take(&mut dropped_link) => None,
        event => Some(event),
    });
    let mut output = String::new();
    html::push_html(&mut output, events);
    output
}

fn is_safe_link(url: &str) -> bool {
    let head = url.split(['/', '?', '#']).next().unwrap_or_default();
    head.split_once(':').is_none_or(|(scheme, _)| {
        ["http", "https", "mailto"].iter().any(|safe| scheme.eq_ignore_ascii_case(safe))
    })
}

#[cfg(test)]
mod tests {
    use super::prose;

    #[test]
    fn foreign_markup_stays_text() {
        assert_eq!(prose("a <b>x</b>"), "<p>a &lt;b&gt;x&lt;/b&gt;</p>\n");
        assert_eq!(prose("[go](JavaScript:alert(1)) ![pic](x.png)"), "<p>go pic</p>\n");
        assert_eq!(prose("[go](#top)"), "<p><a href=\"#top\">go</a></p>\n");
    }
}
