//! The HTML page that starts the app, with its manifest and Content-Security-Policy.

use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

const TEMPLATE: &str = include_str!("../../../www/index.html");

pub struct Page<'a> {
    pub title: &'a str,
    pub version: &'a str,
    /// Each asset's address, by name.
    pub assets: Map<String, Value>,
    pub delivery: Delivery,
    /// Whole elements.
    pub script: String,
    pub style: String,
    /// The policy's sources for scripts, and for workers and fetches.
    pub script_source: &'a str,
    pub data_source: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Delivery {
    /// Kept by a service worker.
    Offline,
    /// Reloaded when the server's version changes.
    Watched,
    Plain,
}

impl Page<'_> {
    pub fn html(self) -> String {
        let Self { script_source: script, data_source: data, .. } = self;
        let policy = format!(
            "default-src 'none'; script-src {script} 'wasm-unsafe-eval'; worker-src {data}; \
             connect-src {data}; style-src 'self' 'unsafe-inline'; img-src data:; \
             base-uri 'none'; form-action 'none'"
        );
        let manifest = json!({
            "version": self.version,
            "offline": self.delivery == Delivery::Offline,
            "watch": self.delivery == Delivery::Watched,
            "assets": self.assets,
        });
        let values = [
            ("policy", policy),
            ("title", self.title.replace('&', "&amp;").replace('<', "&lt;")),
            ("manifest", manifest.to_string()),
            ("script", self.script),
            ("style", self.style),
        ];
        // One pass, so that a title can't smuggle in a placeholder.
        let value =
            |name| &values.iter().find(|(known, _)| *known == name).expect("a known name").1;
        let filled = |part: &'static str| match part.split_once("}}") {
            Some((name, rest)) => [value(name), rest],
            None => [part, ""],
        };
        TEMPLATE.split("{{").flat_map(filled).collect()
    }
}

/// A short name for some content.
pub fn fingerprint(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..6].iter().map(|byte| format!("{byte:02x}")).collect()
}
