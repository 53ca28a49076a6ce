//! Problems, techniques, whole-domain surveys and exact scores. No I/O, no DOM, no clock.
//!
//! A [`Problem`] is data. With a program to test it makes a [`Subject`]. Each technique turns a
//! subject into a [`Criterion`]: a list of obligations, and a rule for which of them an input
//! meets. The survey decides every obligation, a [`Scorer`] scores suites against the result, and
//! [`Subject::generate`] writes one.

mod criterion;
mod domain;
mod driver;
mod error;
mod executable;
mod expression;
pub mod flow;
mod generate;
mod guess;
mod inputs;
mod mutants;
mod outputs;
mod printed;
mod problem;
mod sample;
mod score;
mod signature;
mod subject;
mod survey;
pub mod techniques;

pub use criterion::{Criterion, Obligation};
pub use domain::Domain;
pub use edgebook_sweep::Point;
pub use error::Error;
pub use executable::{Executable, Outcome};
pub use expression::Expression;
pub use generate::Test;
pub use inputs::{Input, Inputs, Values};
pub use mutants::{Mutant, MutantReport, Operator};
pub use outputs::{Answer, Outputs};
pub use printed::AnswerPart;
pub use problem::*;
pub use score::*;
pub use subject::{Pasted, Subject};
pub use survey::{
    Class, Crash, Finding, Progress, Verdict, fingerprint_of_key, key_fingerprint, make_key,
};
