//! Where a cell's problem comes from: a folder of the course, or the cell's own settings.

use edgebook_engine::{
    ClassSpec, FaultSpec, PartitionSpec, Problem, ProblemSpec, Subject, parse_input,
};
use edgebook_panel::{Block, Cache, CellError, Code, Context, Settings, prose};
use serde::{Deserialize, de::DeserializeOwned};
use std::rc::Rc;

/// The settings that describe the problem, which the cell's own settings leave out.
const KEYS: [&str; 6] = ["problem", "inputs", "reference", "statement", "faults", "classes"];

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Origin {
    problem: Option<String>,
    inputs: Vec<String>,
    reference: Option<String>,
    statement: String,
    faults: Vec<FaultSpec>,
    classes: Vec<ClassSpec>,
}

pub fn own_settings<T: DeserializeOwned>(context: &Context) -> Result<T, CellError> {
    let mut settings: Settings = context.cell.settings.clone();
    settings.retain(|key, _| !KEYS.contains(&key.as_str()));
    Ok(T::deserialize(&settings)?)
}

/// In an exam it may have no reference.
pub fn problem(context: &Context) -> Result<Problem, CellError> {
    let origin: Origin = context.settings()?;
    let described = KEYS[1..].iter().any(|key| context.cell.settings.contains_key(*key));
    match &origin.problem {
        Some(name) if !described => Ok(Problem::load(context.files, name)?),
        None if !origin.inputs.is_empty() => {
            let input =
                origin.inputs.iter().map(|line| parse_input(line)).collect::<Result<_, _>>();
            let partition = PartitionSpec {
                name: "classes".into(),
                classes: origin.classes,
                ..PartitionSpec::default()
            };
            let spec = ProblemSpec {
                input: input.map_err(CellError)?,
                fault: origin.faults,
                partition: vec![partition],
                ..ProblemSpec::default()
            };
            let mut problem = Problem::from_spec(spec, origin.reference)?;
            problem.statement = origin.statement;
            Ok(problem)
        }
        _ => Err(CellError("give either `problem`, or `inputs` and `reference`".into())),
    }
}

/// The reference under test, with a key that changes whenever the problem does.
pub fn subject(context: &Context) -> Result<(Rc<Subject>, String), CellError> {
    thread_local!(static CACHE: Cache<Subject> = Cache::default());
    let origin: Origin = context.settings()?;
    let text = |file| context.file(&format!("problems/{}/{file}", origin.problem.as_ref()?)).ok();
    let key = format!(
        "{origin:?}{}",
        ["problem.toml", "reference.c"].map(|file| text(file).unwrap_or_default()).concat()
    );
    let open = || Ok::<_, CellError>(Subject::new(problem(context)?)?);
    Ok((CACHE.with(|cache| cache.get(&key, open))?, key))
}

/// The statement, folded away, with what conditions may use besides the inputs.
pub fn statement(context: &Context) -> Result<Block, CellError> {
    let problem = problem(context)?;
    let ranges: Vec<String> = problem
        .inputs
        .iter()
        .map(|input| format!("{} is in {}.", input.name, input.range()))
        .collect();
    let mut blocks = vec![if problem.statement.is_empty() {
        Block::Text(ranges.join(" "))
    } else {
        Block::Prose(prose(&problem.statement))
    }];
    let helpers = problem.spec.helpers.trim();
    if !helpers.is_empty() {
        blocks.push(Block::Text("Conditions may call these functions:".into()));
        blocks.push(Block::Code(Code {
            language: "c".into(),
            text: helpers.into(),
            ..Code::default()
        }));
    }
    Ok(Block::Details { summary: "The problem".into(), open: false, blocks })
}
