//! The folder of files that any static server can host, under any path.

use crate::Assets;
use crate::page::{Delivery, Page, fingerprint};
use edgebook_panel::Book;
use serde_json::{Map, Value};

const SERVICE_WORKER: &str = include_str!("../../../www/service-worker.js");

pub(crate) struct Site {
    pub version: String,
    pub files: Vec<(String, Vec<u8>)>,
}

/// Each file's path and content. `index.html` is last: written in this order, a site that is being
/// replaced never names a file that isn't there yet.
pub fn build(assets: &Assets, book: &Book) -> Vec<(String, Vec<u8>)> {
    let Site { version, mut files } = site(assets, book, Delivery::Offline);
    let page = files.pop().expect("a site has a page");
    let paths: Value = files.iter().map(|(path, _)| path.as_str()).collect();
    let worker =
        format!("const VERSION = \"{version}\";\nconst FILES = {paths};\n{SERVICE_WORKER}");
    files.extend([("service-worker.js".to_owned(), worker.into_bytes()), page]);
    files
}

pub(crate) fn site(assets: &Assets, book: &Book, delivery: Delivery) -> Site {
    let (mut addresses, mut files) = (Map::new(), Vec::new());
    for (name, bytes) in assets.with_book(book) {
        let path =
            format!("assets/{}", name.replacen('.', &format!("-{}.", fingerprint(&bytes)), 1));
        addresses.insert(name.to_owned(), path.as_str().into());
        files.push((path, bytes.into_owned()));
    }
    let version = fingerprint(Value::from(addresses.clone()).to_string().as_bytes());
    let address = |name| addresses.get(name).and_then(Value::as_str).unwrap_or_default();
    let page = Page {
        title: &book.title,
        version: &version,
        delivery,
        script: format!("<script src=\"{}\"></script>", address("app.js")),
        style: format!("<link rel=\"stylesheet\" href=\"{}\">", address("style.css")),
        script_source: "'self'",
        data_source: "'self'",
        assets: addresses,
    };
    files.push(("index.html".to_owned(), page.html().into_bytes()));
    Site { version, files }
}
