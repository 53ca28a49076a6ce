//! What the address's fragment names. Fragments need nothing from the server, and survive a reload.

const LINK_PREFIX: &str = "#/link/";

#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    Home,
    /// `#/~work`: backups, and work that no cell shows.
    Work,
    /// `#/~notebook/ID`: one of the learner's own notebooks.
    Notebook(String),
    Page(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    /// The course that the address itself carries, as in `#/link/DATA/PAGE`.
    pub link: Option<String>,
    pub route: Route,
    /// A cell's id or a heading's slug.
    pub anchor: Option<String>,
}

impl Address {
    pub fn parse(fragment: &str) -> Self {
        let linked = fragment.strip_prefix(LINK_PREFIX);
        let path = linked.unwrap_or(fragment.trim_start_matches('#'));
        let mut parts = path.split('/').filter(|part| !part.is_empty()).map(str::to_owned);
        let link = linked.and_then(|_| parts.next());
        let route = match parts.next().as_deref() {
            None => Route::Home,
            Some("~work") => Route::Work,
            Some("~notebook") => parts.next().map_or(Route::Home, Route::Notebook),
            Some(page) => Route::Page(page.to_owned()),
        };
        Self { link, route, anchor: parts.next() }
    }
}

/// The fragment that reaches `target` (such as `#/PAGE`) inside the course that `link` carries.
pub fn within_link(link: &str, target: &str) -> String {
    format!("{LINK_PREFIX}{link}{}", target.trim_start_matches('#'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_carries_the_rest_of_the_address() {
        let address = Address::parse(&within_link("DATA", "#/bva/first"));
        assert_eq!(address, Address { link: Some("DATA".into()), ..Address::parse("#/bva/first") });
        assert_eq!(address.route, Route::Page("bva".into()));
        assert_eq!(address.anchor.as_deref(), Some("first"));
        assert_eq!(Address::parse("").route, Route::Home);
    }
}
