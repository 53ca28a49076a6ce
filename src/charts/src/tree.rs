//! Ordered trees, such as a derivation, with the leaves in one line.

use crate::palette::{ACCENT, MUTED};
use crate::svg::{At, FONT, MARGIN, Svg, WIDTH};
use crate::text;
use edgebook_panel::{Figure, Table, TableRow};

const LEVEL_HEIGHT: f64 = 38.0;
const GAP: f64 = 10.0;

#[derive(Clone, Debug, Default)]
pub struct Tree {
    pub label: String,
    pub children: Vec<Tree>,
}

impl Tree {
    pub fn figure(&self, title: &str) -> Figure {
        let width = (self.width() + 2.0 * MARGIN).max(WIDTH);
        let mut svg = Svg::new(title, width);
        let top = svg.bottom + 12.0;
        svg.bottom = top + LEVEL_HEIGHT * self.height() as f64 + 8.0;
        let mut rows = Vec::new();
        self.draw(&mut svg, At((width - self.width()) / 2.0, top), &mut rows);
        rows.reverse();
        svg.finish(Table::new(title, ["Node", "Children"], rows))
    }

    fn width(&self) -> f64 {
        (text::width(&self.label, FONT) + GAP).max(self.children.iter().map(Self::width).sum())
    }

    fn height(&self) -> usize {
        self.children.iter().map(|child| child.height() + 1).max().unwrap_or(0)
    }

    /// Draws the tree from its top left corner, and gives the place of its root.
    fn draw(&self, svg: &mut Svg, corner: At, rows: &mut Vec<TableRow>) -> At {
        let mut root = At(corner.0 + self.width() / 2.0, corner.1);
        if self.children.is_empty() {
            root.1 = svg.bottom - 8.0;
            svg.text(
                root,
                format_args!(r#"text-anchor="middle" font-weight="700" fill="{ACCENT}""#),
                &self.label,
            );
            return root;
        }
        let mut right = root.0 + self.children.iter().map(Self::width).sum::<f64>() / 2.0;
        for child in self.children.iter().rev() {
            right -= child.width();
            let end = child.draw(svg, At(right, corner.1 + LEVEL_HEIGHT), rows);
            let (from, bend) = (At(root.0, root.1 + 8.0), At(end.0, root.1 + LEVEL_HEIGHT - 9.0));
            let data = format_args!("M{from}L{bend} {}", At(end.0, end.1 - 9.0));
            svg.path(data, format_args!(r#"fill="none" stroke="{MUTED}""#));
        }
        svg.text(root, r#"text-anchor="middle""#, &self.label);
        let children: Vec<&str> = self.children.iter().map(|child| child.label.as_str()).collect();
        rows.push(TableRow::plain([self.label.clone(), children.join(" ")]));
        root
    }
}
