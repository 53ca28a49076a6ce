//! Charts and diagrams: fill in a struct of plain data and call `figure()`.
//!
//! A figure's SVG has a title, a light background and plain colours, so it stands alone as a
//! file. In a page, [`THEME_CSS`] maps each colour to a CSS variable with a light and a dark
//! value. Whatever a colour says, a shape, a pattern or a word says too.

mod bars;
mod field;
mod frame;
mod graph;
mod karnaugh;
mod lines;
mod matrix;
mod palette;
mod raster;
mod scatter;
mod sequence;
mod space;
mod svg;
mod text;
mod tree;

pub use bars::{BarSeries, Bars};
pub use field::{Stone, StoneField};
pub use frame::Axis;
pub use graph::{Direction, Edge, Graph, Node, Shape};
pub use karnaugh::{Karnaugh, KarnaughCell, Loop};
pub use lines::{Line, LineStyle, Lines};
pub use matrix::{Level, Matrix};
pub use scatter::{Dot, Scatter};
pub use sequence::{Sequence, SequenceRow};
pub use space::{Border, InputSpace, Regions, TestPoint};
pub use svg::Click;
pub use text::number;
pub use tree::Tree;

/// The style sheet that a page needs for its charts to follow its colour scheme.
pub const THEME_CSS: &str = include_str!("../theme.css");
