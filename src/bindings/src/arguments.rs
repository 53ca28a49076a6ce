//! Subjects and options, from JavaScript's objects.

use edgebook_api::{Binding, Error, MutantChoice, Options, Progress, Source};
use edgebook_tables::{DateOrder, DecimalMark, Mapping};
use js_sys::Function;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use wasm_bindgen::JsValue;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SubjectObject {
    built_in: Option<String>,
    name: Option<String>,
    text: Option<String>,
    files: Option<BTreeMap<String, String>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct OptionsObject {
    inputs: Option<Vec<String>>,
    entry: Option<String>,
    against: Option<SubjectObject>,
    answer: Option<String>,
    order: Option<Vec<String>>,
    prints_dates: Option<String>,
    means: Option<BTreeMap<String, String>>,
    partition: Option<String>,
    operators: Option<Vec<String>>,
    sample: Option<u8>,
    weak: Option<bool>,
    ignore_unspecified: Option<bool>,
    count: Option<usize>,
    seed: Option<u64>,
    strength: Option<usize>,
    extra_states: Option<usize>,
    criteria: Option<Vec<String>>,
    columns: Option<BTreeMap<String, Value>>,
    labels: Option<BTreeMap<String, String>>,
    dates: Option<Dates>,
    decimal: Option<Decimal>,
    sheet: Option<Value>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Dates {
    MonthFirst,
    DayFirst,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Decimal {
    Point,
    Comma,
}

thread_local! {
    /// The built-in problems that have been used, so that their keys cross from JavaScript once.
    static BUILT_IN: RefCell<BTreeMap<String, Source>> = RefCell::default();
}

pub fn add_built_in(name: String, files: JsValue) -> Result<(), Error> {
    let source = Source::problem(&name, parsed::<BTreeMap<String, String>>("problem", files)?);
    BUILT_IN.with_borrow_mut(|known| known.insert(name, source));
    Ok(())
}

pub fn source(subject: JsValue) -> Result<Source, Error> {
    source_of(parsed("subject", subject)?)
}

fn source_of(subject: SubjectObject) -> Result<Source, Error> {
    match subject {
        SubjectObject { built_in: Some(name), .. }
            if let Some(source) = BUILT_IN.with_borrow(|known| known.get(&name).cloned()) =>
        {
            Ok(source)
        }
        SubjectObject { name: Some(name), text: Some(text), files: None, .. } => {
            Ok(Source::file(&name, &text))
        }
        SubjectObject { name, text: None, files: Some(files), .. } => {
            Ok(Source::problem(name.as_deref().unwrap_or("problem"), files))
        }
        _ => Err(Error::new("a subject is a built-in problem's name, { name, text } or { files }")),
    }
}

pub fn options(settings: JsValue, progress: Option<Function>) -> Result<Options, Error> {
    let given: OptionsObject = parsed("options", settings)?;
    let name_or_number =
        |value: Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let columns = given.columns.into_iter().flatten();
    let mapping = Mapping {
        sheet: given.sheet.map(name_or_number),
        columns: columns.map(|(role, column)| (role, name_or_number(column))).collect(),
        labels: given.labels.unwrap_or_default(),
        date_order: given.dates.map(|dates| match dates {
            Dates::MonthFirst => DateOrder::MonthFirst,
            Dates::DayFirst => DateOrder::DayFirst,
        }),
        decimal_mark: given.decimal.map(|decimal| match decimal {
            Decimal::Point => DecimalMark::Point,
            Decimal::Comma => DecimalMark::Comma,
        }),
    };
    let listener = |progress: Function| -> Rc<Progress> {
        // An exception from the listener can't unwind through WebAssembly, so it is dropped.
        Rc::new(move |doing, share| {
            drop(progress.call2(&JsValue::NULL, &doing.into(), &share.into()))
        })
    };
    Ok(Options {
        binding: Binding {
            inputs: given.inputs.unwrap_or_default(),
            entry: given.entry,
            against: given.against.map(source_of).transpose()?,
            answer: given.answer,
            order: given.order.unwrap_or_default(),
            prints_dates: given.prints_dates,
            means: given.means.into_iter().flatten().collect(),
        },
        partition: given.partition,
        mutation: MutantChoice {
            operators: given.operators.unwrap_or_default(),
            sample: given.sample,
            weak: given.weak.unwrap_or_default(),
        },
        ignore_unspecified: given.ignore_unspecified.unwrap_or_default(),
        count: given.count,
        seed: given.seed,
        strength: given.strength,
        extra_states: given.extra_states,
        criteria: given.criteria.unwrap_or_default(),
        mapping,
        on_progress: progress.map(listener),
    })
}

/// By way of a JSON value, since serde-wasm-bindgen alone doesn't notice a misspelt field.
fn parsed<T: DeserializeOwned>(what: &str, value: JsValue) -> Result<T, Error> {
    let unusable = |cause: &dyn std::fmt::Display| Error::new(format!("unusable {what}: {cause}"));
    let value: Value = serde_wasm_bindgen::from_value(value).map_err(|cause| unusable(&cause))?;
    serde_json::from_value(value).map_err(|cause| unusable(&cause))
}
