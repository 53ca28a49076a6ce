//! The static site and the single file, built from stand-in assets.

use edgebook_panel::{Book, Item, Page, Placement};
use edgebook_site::{Assets, build, single_file};

const ASSETS: Assets =
    Assets { web: &[("app.js", b"start()"), ("style.css", b"p{}")], course: &[] };

fn book(title: &str) -> Book {
    Book { title: title.to_owned(), ..Book::default() }
}

#[test]
fn an_edit_renames_only_the_file_that_changed() {
    let paths =
        |title| build(&ASSETS, &book(title)).into_iter().map(|(path, _)| path).collect::<Vec<_>>();
    let (before, after) = (paths("One"), paths("Two"));
    let renamed: Vec<_> = after.iter().filter(|path| !before.contains(path)).collect();
    assert!(
        renamed.len() == 2 && renamed.iter().all(|path| path.ends_with(".json")),
        "{renamed:?}"
    );
}

#[test]
fn the_page_and_the_service_worker_name_every_asset() {
    let files = build(&ASSETS, &book("One"));
    let [assets @ .., (_, worker), (last, page)] = &files[..] else { panic!("too few files") };
    assert_eq!((last.as_str(), assets.len()), ("index.html", 4));
    for (path, _) in assets {
        assert!(
            [worker, page].iter().all(|text| String::from_utf8_lossy(text).contains(path)),
            "{path}"
        );
    }
}

#[test]
fn the_opening_holds_the_first_page_and_its_problems_alone() {
    let page = |id: &str, of: &[&str]| {
        let settings = [("problem".to_owned(), id.into())].into_iter().collect();
        let of = of.iter().map(|id| id.to_string()).collect();
        let cell = Placement { settings, of, exercise: true, marks: 2.0, ..Placement::default() };
        Page {
            id: id.into(),
            items: vec![Item::Prose("words".into()), Item::Cell(cell)],
            ..Page::default()
        }
    };
    let files =
        ["problems/one/a", "problems/two/a", "shared.c"].map(|path| (path.into(), "".into()));
    let whole =
        Book { pages: vec![page("one", &[]), page("two", &[])], files: files.into(), ..book("") };
    let opening = whole.opening();
    assert_eq!(opening.pages[0], whole.pages[0]);
    assert!(
        opening.pages[1].is_outline
            && opening.pages[1].cells().all(|cell| cell.settings.is_empty())
    );
    assert_eq!(opening.files.keys().collect::<Vec<_>>(), ["problems/one/a", "shared.c"]);
    assert_eq!(opening.total(|page, _| f64::from(page.id == "two")), 0.5);
    let linked = Book { pages: vec![page("one", &["two/cell"])], ..whole };
    assert!(linked.opening().pages[0].is_outline);
}

#[test]
fn a_title_stays_text() {
    let html = single_file(&ASSETS, &book("</title><b>{{script}}"));
    assert!(html.contains("<title>&lt;/title>&lt;b>{{script}}</title>"));
    assert_eq!(html.matches("start()").count(), 1);
}
