//! The static site and the single file, built from stand-in assets.

use edgebook_panel::Book;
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
    assert!(matches!(renamed[..], [path] if path.starts_with("assets/book-")), "{renamed:?}");
}

#[test]
fn the_page_and_the_service_worker_name_every_asset() {
    let files = build(&ASSETS, &book("One"));
    let [assets @ .., (_, worker), (last, page)] = &files[..] else { panic!("too few files") };
    assert_eq!((last.as_str(), assets.len()), ("index.html", 3));
    for (path, _) in assets {
        assert!(
            [worker, page].iter().all(|text| String::from_utf8_lossy(text).contains(path)),
            "{path}"
        );
    }
}

#[test]
fn a_title_stays_text() {
    let html = single_file(&ASSETS, &book("</title><b>{{script}}"));
    assert!(html.contains("<title>&lt;/title>&lt;b>{{script}}</title>"));
    assert_eq!(html.matches("start()").count(), 1);
}
