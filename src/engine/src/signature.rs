//! Works out how a program is called with a subject's inputs.

use crate::error::listed;
use crate::{Input, Inputs};
use edgebook_lang::{Access, Function, Op, PointKind, Program, Scalar, Variable};
use edgebook_meaning::match_key;

#[derive(Clone)]
pub(crate) struct Signature {
    /// The function under test.
    pub name: String,
    /// C source that reads the inputs, calls the function and prints what it leaves, when the
    /// function takes or gives more than plain numbers.
    pub driver: String,
    /// The inputs, in the order in which the program takes them.
    pub order: Vec<usize>,
    /// Each one's parameter type; empty when they are read with `scanf`.
    pub parameters: Vec<Scalar>,
    /// The type of the returned answer; none when it is printed.
    pub returns: Option<Scalar>,
}

/// What is passed for a parameter.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Argument {
    Input(usize),
    Length,
    Result,
}

impl Signature {
    pub fn new(
        program: &Program,
        inputs: &Inputs,
        entry: Option<&str>,
        order: &[String],
    ) -> Result<Self, String> {
        let index = entry_function(program, entry)?;
        let function = &program.functions[index];
        let name = function.name.clone();
        let prints =
            program.reaches(index, |op| matches!(op, Op::Print { .. } | Op::PrintString { .. }));
        let stated = order.iter().map(|name| inputs.find(name)).collect::<Option<Vec<_>>>();
        let stated =
            stated.filter(|order| order.is_empty() || is_permutation(order, inputs.0.len()));
        let stated = stated.ok_or_else(|| {
            format!(
                "the order must name {}, once each",
                listed(inputs.iter().map(|input| &input.name))
            )
        })?;
        let ordered = |names: Vec<&str>| match stated.is_empty() {
            true => order_by_name(&names, inputs).unwrap_or_else(|| (0..inputs.0.len()).collect()),
            false => stated.clone(),
        };
        if name == "main" || function.parameters.is_empty() {
            if !program.reaches(index, |op| matches!(op, Op::Input { .. })) {
                return Err(format!(
                    "`{name}` takes no input: read the inputs with `scanf`, or name the function to test as the entry"
                ));
            }
            let (order, returns) = (
                ordered(
                    scanned_variables(program, index)
                        .iter()
                        .map(|variable| variable.name.as_str())
                        .collect(),
                ),
                function.returns.scalar().filter(|_| !prints),
            );
            return Ok(Self {
                name,
                driver: String::new(),
                order,
                parameters: Vec::new(),
                returns,
            });
        }
        let mut arguments = arguments(function, inputs)?;
        let taken = arguments
            .iter()
            .zip(&function.parameters)
            .filter(|(argument, _)| matches!(argument, Argument::Input(_)));
        let order = ordered(taken.map(|(_, (name, _))| name.as_str()).collect());
        let slots = arguments.iter_mut().filter(|argument| matches!(argument, Argument::Input(_)));
        slots.zip(&order).for_each(|(argument, &input)| *argument = Argument::Input(input));
        let returns = function.returns.scalar().filter(|_| !arguments.contains(&Argument::Result));
        let parameters: Option<Vec<Scalar>> =
            function.parameters.iter().map(|(_, ty)| ty.scalar()).collect();
        let plain = inputs.iter().all(|input| input.length.is_none())
            && function.returns.element().is_none();
        match parameters.filter(|_| plain) {
            Some(_) if returns.is_none() && !prints => {
                Err(format!("`{name}` gives no answer: return one, or print it"))
            }
            Some(parameters) => {
                Ok(Self { name, driver: String::new(), order, parameters, returns })
            }
            None => {
                let driver = crate::driver::source(function, inputs, &arguments, returns, prints)?;
                Ok(Self { name, driver, order, parameters: Vec::new(), returns })
            }
        }
    }
}

pub(crate) fn entry_function(program: &Program, entry: Option<&str>) -> Result<usize, String> {
    let names =
        || listed(program.own_functions().map(|(_, function)| format!("`{}`", function.name)));
    if let Some(name) = entry {
        return program.function(name).ok_or_else(|| {
            format!("there is no function `{name}`: the program defines {}", names())
        });
    }
    // A `main` that reads nothing only shows off the function that is meant.
    let main = program.function("main");
    let demonstration =
        main.filter(|&main| !program.reaches(main, |op| matches!(op, Op::Input { .. })));
    let is_called = |index: usize| {
        let mut others = program
            .own_functions()
            .filter(|&(other, _)| other != index && Some(other) != demonstration);
        others.any(|(other, _)| {
            program.reaches(
                other,
                |op| matches!(op, Op::Call { function, .. } if *function as usize == index),
            )
        })
    };
    let roots: Vec<usize> = program
        .own_functions()
        .map(|(index, _)| index)
        .filter(|&index| Some(index) != demonstration && !is_called(index))
        .collect();
    match (main, &roots[..]) {
        (_, &[index]) if demonstration.is_some() => Ok(index),
        (Some(index), _) | (None, &[index]) => Ok(index),
        _ if program.own_functions().next().is_none() => {
            Err("the program defines no function: write one, or a `main`".into())
        }
        _ => Err(format!("the program defines {}: name the one to test as the entry", names())),
    }
}

/// The variables that `scanf` fills, in the order in which a function and its calls come to them.
pub(crate) fn scanned_variables(program: &Program, function: usize) -> Vec<&Variable> {
    let (mut filled, mut called, mut is_reading) = (Vec::new(), vec![function], false);
    let mut open = vec![program.functions[function].code.clone()];
    while let Some(code) = open.last_mut() {
        match code.next().map(|place| program.code[place]) {
            None => drop(open.pop()),
            Some(Op::Input { .. }) => is_reading = true,
            Some(Op::Call { function, .. })
                if program.functions[function as usize].hidden
                    || !called.contains(&(function as usize)) =>
            {
                called.push(function as usize);
                open.push(program.functions[function as usize].code.clone());
            }
            Some(Op::Mark(point))
                if let PointKind::Access { variable, access: Access::Define, .. } =
                    program.points[point as usize].kind =>
            {
                filled.extend(
                    (std::mem::take(&mut is_reading) && !filled.contains(&variable))
                        .then_some(variable),
                );
            }
            Some(_) => {}
        }
    }
    filled.into_iter().map(|variable| &program.variables[variable]).collect()
}

/// The input that each name stands for, if every input is named once. `d` and `dd` name `day`.
fn order_by_name(names: &[&str], inputs: &Inputs) -> Option<Vec<usize>> {
    let find = |name: &&str| {
        let key = match_key(name);
        let spelt = |input: &Input| {
            input.spellings.iter().chain([&input.name]).any(|spelling| match_key(spelling) == key)
        };
        let initial = |input: &Input| {
            key.chars().all(|letter| input.name.starts_with(letter)) || input.name.starts_with(&key)
        };
        inputs
            .find(name)
            .or_else(|| inputs.iter().position(spelt))
            .or_else(|| inputs.iter().position(initial))
    };
    let order = names.iter().take(inputs.0.len()).map(find).collect::<Option<Vec<_>>>()?;
    is_permutation(&order, inputs.0.len()).then_some(order)
}

fn is_permutation(order: &[usize], count: usize) -> bool {
    order.len() == count && (0..count).all(|index| order.contains(&index))
}

/// A whole number after an array is its length, and a pointer that is no input takes a result.
fn arguments(function: &Function, inputs: &Inputs) -> Result<Vec<Argument>, String> {
    let mut sequences = inputs.iter().filter(|input| input.length.is_some()).count();
    let plain = inputs.0.len() - sequences;
    let mut spare = function
        .parameters
        .iter()
        .filter(|(_, ty)| ty.scalar().is_some())
        .count()
        .saturating_sub(plain);
    let (mut arguments, mut after_array) = (Vec::new(), false);
    for (name, ty) in &function.parameters {
        let argument = match ty.scalar() {
            Some(_) if after_array && spare > 0 && inputs.find(name).is_none() => Argument::Length,
            None if sequences == 0 => Argument::Result,
            _ => Argument::Input(0),
        };
        after_array = ty.scalar().is_none() && sequences > 0;
        sequences -= usize::from(after_array);
        spare -= usize::from(argument == Argument::Length);
        arguments.push(argument);
    }
    if arguments.iter().filter(|argument| matches!(argument, Argument::Input(_))).count()
        != inputs.0.len()
    {
        let wanted = listed(function.parameters.iter().map(|(name, _)| name));
        let given = listed(inputs.iter().map(|input| &input.name));
        return Err(format!(
            "`{}` takes {wanted}, but the inputs are {given}: state one input for each parameter",
            function.name
        ));
    }
    Ok(arguments)
}
