//! The engine for JavaScript. `pkg/index.js` wraps these functions, and `pkg/index.d.ts` types them.

mod arguments;

use arguments::{options, source};
use edgebook_api::{Error, Options, Source};
use edgebook_tables::Question;
use js_sys::Function;
use serde::Serialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};

/// The largest whole number that JavaScript holds exactly.
const MOST_EXACT: f64 = 9_007_199_254_740_991.0;

#[wasm_bindgen]
pub fn add_built_in(name: String, files: JsValue) -> Result<(), JsError> {
    arguments::add_built_in(name, files).map_err(|error| JsError::new(&error.to_string()))
}

#[wasm_bindgen]
pub fn generate(
    subject: JsValue,
    technique: &str,
    settings: JsValue,
    progress: Option<Function>,
) -> Result<JsValue, JsValue> {
    answer(subject, settings, progress, |source, options| {
        Ok(edgebook_api::generate(source, technique, options)?.json)
    })
}

#[wasm_bindgen]
pub fn score(
    subject: JsValue,
    suite: &[u8],
    settings: JsValue,
    progress: Option<Function>,
) -> Result<JsValue, JsValue> {
    answer(subject, settings, progress, |source, options| {
        Ok(edgebook_api::score(source, suite, options)?.json)
    })
}

#[wasm_bindgen]
pub fn mutants(
    subject: JsValue,
    settings: JsValue,
    progress: Option<Function>,
) -> Result<JsValue, JsValue> {
    answer(subject, settings, progress, |source, options| {
        Ok(edgebook_api::mutants(source, options)?.json)
    })
}

#[wasm_bindgen]
pub fn analyze(
    subject: JsValue,
    settings: JsValue,
    progress: Option<Function>,
) -> Result<JsValue, JsValue> {
    answer(subject, settings, progress, |source, options| {
        Ok(edgebook_api::analyze(source, options)?.json)
    })
}

#[wasm_bindgen]
pub fn minimise(
    subject: JsValue,
    suite: &[u8],
    settings: JsValue,
    progress: Option<Function>,
) -> Result<JsValue, JsValue> {
    answer(subject, settings, progress, |source, options| {
        Ok(edgebook_api::open(source, options)?.minimise(suite, options)?.json)
    })
}

#[wasm_bindgen]
pub fn export_suite(
    subject: JsValue,
    suite: &[u8],
    format: &str,
    settings: JsValue,
    progress: Option<Function>,
) -> Result<JsValue, JsValue> {
    answer(subject, settings, progress, |source, options| {
        Ok(json!(edgebook_api::open(source, options)?.export(suite, format, options)?))
    })
}

/// A command's JSON, or else the fields of an `EdgebookError` to throw.
fn answer(
    subject: JsValue,
    settings: JsValue,
    progress: Option<Function>,
    command: impl FnOnce(&Source, &Options) -> Result<Value, Error>,
) -> Result<JsValue, JsValue> {
    match source(subject).and_then(|source| command(&source, &options(settings, progress)?)) {
        Ok(json) => to_javascript(json),
        Err(error) => Err(to_javascript(described(&error))?),
    }
}

fn to_javascript(mut value: Value) -> Result<JsValue, JsValue> {
    round_large_numbers(&mut value);
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

/// As `JSON.parse` does with the command line's output. The serialiser would refuse them.
fn round_large_numbers(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(round_large_numbers),
        Value::Object(fields) => fields.values_mut().for_each(round_large_numbers),
        _ => {
            if let Some(large) = value.as_f64().filter(|number| number.abs() > MOST_EXACT) {
                *value = large.into();
            }
        }
    }
}

fn described(error: &Error) -> Value {
    let question = |question: &Question| {
        let (option, about) = match question {
            Question::Sheet => ("sheet", None),
            Question::Column { role } => ("columns", Some(role)),
            Question::DateOrder { text, .. } => ("dates", Some(text)),
            Question::DecimalMark { text, .. } => ("decimal", Some(text)),
            Question::Label { text, .. } => ("labels", Some(text)),
        };
        json!({"question": question.to_string(), "option": option, "about": about})
    };
    json!({
        "message": error.to_string(),
        "hint": error.hint,
        "file": error.place.as_ref().map(|place| &place.file),
        "line": error.place.as_ref().map(|place| place.line()),
        "questions": error.questions().iter().map(question).collect::<Vec<_>>(),
    })
}
