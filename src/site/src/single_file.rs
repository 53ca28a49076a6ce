//! The whole site as one HTML file, which also works from `file://`.

use crate::Assets;
use crate::page::{Delivery, Page, fingerprint};
use base64::prelude::{BASE64_STANDARD, Engine};
use edgebook_panel::Book;
use flate2::{Compression, write::GzEncoder};
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};
use std::io::Write;

pub fn single_file(assets: &Assets, book: &Book) -> String {
    let files = assets.with_book(book);
    let text = |wanted| {
        let file = files.iter().find(|(name, _)| *name == wanted);
        // A browser reads each line ending as a line feed before it checks the script's hash.
        file.map(|(_, bytes)| String::from_utf8_lossy(bytes).replace('\r', "")).unwrap_or_default()
    };
    let script = text("app.js");
    let addresses: Map<_, _> = files
        .iter()
        .map(|(name, bytes)| ((*name).to_owned(), Value::from(data_address(bytes))))
        .collect();
    let version: String = files.iter().map(|(_, bytes)| fingerprint(bytes)).collect();
    let page = Page {
        title: &book.title,
        version: &fingerprint(version.as_bytes()),
        assets: addresses,
        delivery: Delivery::Plain,
        script_source: &format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(&script))),
        data_source: "blob: data:",
        script: format!("<script>{script}</script>"),
        style: format!("<style>{}</style>", text("style.css")),
    };
    page.html()
}

fn data_address(bytes: &[u8]) -> String {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    let packed =
        encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("memory can be written");
    format!("data:application/gzip;base64,{}", BASE64_STANDARD.encode(packed))
}
