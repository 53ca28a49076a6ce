//! Writes a driver in C for a function that takes or gives more than plain numbers. It reads the
//! inputs as a `main` would, calls the function, and prints what that leaves.

use crate::signature::Argument;
use crate::{Input, Inputs};
use edgebook_lang::{Function, Scalar, Type};

pub const DRIVER: &str = "__driver";
/// Room for a string that a function writes through a pointer.
const TEXT_CELLS: usize = 200;

/// The variable that is passed for one parameter.
struct Passed {
    name: String,
    /// Its type, or that of its elements.
    scalar: Scalar,
}

/// `returns` is the type of the answer if that is the returned value; `prints` is whether the
/// function prints.
pub fn source(
    function: &Function,
    inputs: &Inputs,
    arguments: &[Argument],
    returns: Option<Scalar>,
    prints: bool,
) -> Result<String, String> {
    // A function that neither returns, prints nor stores a result answers by changing its arrays.
    let changes_arrays =
        function.returns == Type::Void && !prints && !arguments.contains(&Argument::Result);
    let (mut before, mut after, mut names) = (String::new(), String::new(), Vec::new());
    for (position, (argument, (parameter, ty))) in
        arguments.iter().zip(&function.parameters).enumerate()
    {
        let unfit = || {
            format!(
                "the parameter `{parameter}` doesn't fit its input: pass numbers, arrays of numbers, or strings"
            )
        };
        let passed = Passed {
            name: format!("__{position}"),
            scalar: ty.element().unwrap_or(ty).scalar().ok_or_else(unfit)?,
        };
        let (name, kind) = (&passed.name, passed.scalar.name());
        let (setting, showing) = match *argument {
            Argument::Length => (format!("{kind} {name} = __length;"), String::new()),
            Argument::Result if ty.is_string() => {
                (format!("char {name}[{TEXT_CELLS}];"), print("%s ", name))
            }
            Argument::Result => (
                format!("{kind} {name}[1];"),
                print(&format!("{} ", format_for(passed.scalar)), &format!("{name}[0]")),
            ),
            Argument::Input(input) => match &inputs.0[input] {
                input if input.length.is_some() != ty.element().is_some() => return Err(unfit()),
                Input { length: None, .. } => {
                    (format!("{kind} {name} = {};", passed.read()), String::new())
                }
                input => (
                    passed.read_sequence(input),
                    if changes_arrays { passed.print_sequence(input) } else { String::new() },
                ),
            },
        };
        before += &setting;
        after += &showing;
        names.push(passed.name);
    }
    let call = format!("{}({})", function.name, names.join(", "));
    let call = match (returns, function.returns.scalar()) {
        (Some(_), _) => format!("return {call};"),
        (None, Some(scalar)) => print(&format!("{} ", format_for(scalar)), &call),
        _ if function.returns.is_string() => print("%s ", &call),
        _ => format!("{call};"),
    };
    let kind = returns.map_or("void", Scalar::name);
    Ok(format!(
        "{kind} {DRIVER}(void) {{ long __whole; double __real; int __length; {before} {call} {after} }}"
    ))
}

impl Passed {
    /// An expression for the next input.
    fn read(&self) -> &'static str {
        if self.scalar.is_real() {
            r#"(scanf("%lf", &__real), __real)"#
        } else {
            r#"(scanf("%ld", &__whole), __whole)"#
        }
    }

    fn read_sequence(&self, input: &Input) -> String {
        let (name, kind, read) = (&self.name, self.scalar.name(), self.read());
        let cells = input.length.map_or(0, |(_, most)| most) + usize::from(input.is_text);
        let close = if input.is_text { format!("{name}[__length] = 0;") } else { String::new() };
        format!(
            r#"{kind} {name}[{cells}]; scanf("%d", &__length); int {name}_length = __length;
            for (int i = 0; i < __length; i++) {name}[i] = {read}; {close}"#
        )
    }

    fn print_sequence(&self, input: &Input) -> String {
        let name = &self.name;
        if input.is_text {
            return print("%s ", name);
        }
        let element = print(
            &format!("%s{}", format_for(self.scalar)),
            &format!(r#"i ? ", " : "", {name}[i]"#),
        );
        format!(r#"printf("["); for (int i = 0; i < {name}_length; i++) {element} printf("] ");"#)
    }
}

fn print(format: &str, values: &str) -> String {
    format!(r#"printf("{format}", {values});"#)
}

fn format_for(scalar: Scalar) -> &'static str {
    if scalar.is_real() { "%f" } else { "%ld" }
}
