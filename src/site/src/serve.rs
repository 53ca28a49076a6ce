//! Serves a site from memory on loopback, and rebuilds it when the course's folder changes.

use crate::Assets;
use crate::page::Delivery;
use crate::static_site::{Site, site};
use edgebook_panel::{Book, prose};
use std::io::{self, Cursor};
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use tiny_http::{Header, Request, Response, Server};
use walkdir::{DirEntry, WalkDir};

/// Prints the address, then serves until the process ends. Port 0 takes any free one. With
/// `watch`, `load` is called again after each edit there, and open pages reload.
pub fn serve(
    assets: &Assets,
    port: u16,
    watch: Option<&Path>,
    load: impl Fn() -> Result<Book, String>,
) -> io::Result<()> {
    let delivery = if watch.is_some() { Delivery::Watched } else { Delivery::Plain };
    let mut stamps = watch.map(file_stamps);
    let mut current = site(assets, &load().map_err(io::Error::other)?, delivery);
    // A page that is about to reload may still ask for the files of its own version.
    let mut previous = Vec::new();
    let listener = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    println!("Edgebook is at http://{}/", listener.local_addr()?);
    for request in
        Server::from_listener(listener, None).map_err(io::Error::other)?.incoming_requests()
    {
        let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
        if ["", "version"].contains(&path) {
            let before = std::mem::replace(&mut stamps, watch.map(file_stamps));
            if before != stamps {
                let next = site(assets, &load().unwrap_or_else(|error| mistakes(&error)), delivery);
                previous = std::mem::replace(&mut current, next).files;
            }
        }
        let response = if is_for_loopback(&request) {
            respond(&current, &previous, if path.is_empty() { "index.html" } else { path })
        } else {
            Response::from_string("Edgebook only answers as localhost.").with_status_code(403)
        };
        // A browser that is slow to read must not hold up the others.
        std::thread::spawn(move || request.respond(response));
    }
    Ok(())
}

fn respond(site: &Site, previous: &[(String, Vec<u8>)], path: &str) -> Response<Cursor<Vec<u8>>> {
    if path == "version" {
        return Response::from_string(&site.version);
    }
    let Some((_, bytes)) = site.files.iter().chain(previous).find(|(name, _)| name == path) else {
        return Response::from_string("There is no such file.").with_status_code(404);
    };
    let media_type = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("css") => "text/css",
        Some("wasm") => "application/wasm",
        _ => "application/json",
    };
    let caching =
        if path.starts_with("assets/") { "max-age=31536000, immutable" } else { "no-store" };
    let header = |name: &str, value: &str| Header::from_bytes(name, value).expect("plain ASCII");
    Response::from_data(bytes.clone())
        .with_header(header("Content-Type", media_type))
        .with_header(header("Cache-Control", caching))
}

/// A page elsewhere can point a name of its own at loopback, and must not read the course that way.
fn is_for_loopback(request: &Request) -> bool {
    let host = request.headers().iter().find(|header| header.field.equiv("Host"));
    let name = host.and_then(|host| host.value.as_str().split(':').next());
    name.is_some_and(|name| ["localhost", "127.0.0.1"].contains(&name))
}

fn file_stamps(folder: &Path) -> Vec<(PathBuf, Option<(SystemTime, u64)>)> {
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let stamp = |entry: DirEntry| {
        let stamp =
            entry.metadata().ok().and_then(|file| Some((file.modified().ok()?, file.len())));
        (entry.into_path(), stamp)
    };
    WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_shown)
        .flatten()
        .map(stamp)
        .collect()
}

/// Stands in for a course that an edit has broken, until the next edit mends it.
fn mistakes(error: &str) -> Book {
    eprintln!("{error}");
    Book {
        id: "mistakes".to_owned(),
        title: "The course has a mistake".to_owned(),
        introduction: prose(&format!("    {}", error.replace('\n', "\n    "))),
        ..Book::default()
    }
}
