//! A laid-out graph as SVG.

use super::layout::{LOOP_REACH, Link, Route, label_side, layout};
use super::{Direction, Edge, Graph, Node, Shape};
use crate::palette::{MUTED, PAPER, tone_colour, tone_priority, tone_sign};
use crate::svg::{At, FONT, MARGIN, Short, Svg, put};
use crate::text;
use edgebook_panel::Tone;
use std::collections::BTreeMap;

const LABEL_FONT: f64 = 11.0;
const LINE_HEIGHT: f64 = 14.0;
const WIDEST_TEXT: f64 = 190.0;
const MOST_LINES: usize = 6;
/// Beside a line that runs downwards, a wider `input / output` is broken after its slash.
const WIDEST_UNBROKEN: f64 = 60.0;
/// A graph with more labels than this keeps them in tips.
const MOST_LABELS: usize = 90;
const ARROW: f64 = 7.0;
const START_ARROW: f64 = 20.0;
const NARROWEST: f64 = 280.0;

/// Turns the layout's `At(across, along)` into the page's `At(x, y)`.
#[derive(Clone, Copy)]
struct View {
    direction: Direction,
    origin: At,
}

impl View {
    /// Its own inverse.
    fn turned(self, at: At) -> At {
        if self.direction == Direction::TopDown { at } else { At(at.1, at.0) }
    }

    fn page(self, at: At) -> At {
        let At(x, y) = self.turned(at);
        At(self.origin.0 + x, self.origin.1 + y)
    }
}

/// The edges that share a line.
struct Bundle<'a> {
    edges: Vec<&'a Edge>,
    tone: Tone,
}

pub fn draw(graph: &Graph) -> Svg {
    let mut view = View { direction: graph.direction, origin: At::default() };
    let bundles = bundles(graph);
    let dense = graph.edges.iter().filter(|edge| !edge.label.is_empty()).count() > MOST_LABELS;
    let node_lines: Vec<_> = graph.nodes.iter().map(node_lines).collect();
    let sizes = graph.nodes.iter().zip(&node_lines);
    let sizes: Vec<At> = sizes.map(|(node, lines)| view.turned(node_size(node, lines))).collect();
    let links = bundles.iter().map(|bundle| {
        let label = view.turned(labels_size(&bundle.labels(graph.direction, |_| !dense)));
        Link { from: bundle.edges[0].from, to: bundle.edges[0].to, label }
    });
    let links: Vec<Link> = links.collect();
    let placed = layout(&sizes, &links, graph.start.unwrap_or(0), graph.direction);

    let lead = view.turned(At(0.0, if graph.start.is_some() { START_ARROW } else { 0.0 }));
    let size = view.turned(placed.size);
    let width = (size.0 + lead.0 + 3.0 * MARGIN).max(NARROWEST);
    let mut svg = Svg::new(&graph.title, width);
    view.origin = At((width - size.0 + lead.0) / 2.0, svg.bottom + MARGIN + lead.1);
    svg.bottom = view.origin.1 + size.1 + MARGIN;

    let outline = |node: usize| Outline {
        centre: placed.centres[node],
        size: sizes[node],
        shape: graph.nodes[node].shape,
        direction: graph.direction,
    };
    let mut order: Vec<_> = bundles.iter().zip(&placed.routes).collect();
    order.sort_by_key(|(bundle, _)| tone_priority(bundle.tone));
    for &(bundle, route) in &order {
        let first = bundle.edges[0];
        let (line, head) = match route.points.is_empty() {
            true => self_loop(view, &outline(first.from)),
            false => curve(view, route, &outline(first.from), &outline(first.to)),
        };
        let tips: Vec<_> = bundle.edges.iter().take(20).map(|edge| edge_tip(graph, edge)).collect();
        let click = first.click.as_ref().filter(|_| bundle.edges.len() == 1);
        svg.mark(&tips.join("\n"), click, |svg| {
            if !dense {
                svg.path(
                    &line,
                    format_args!(
                        r#"fill="none" stroke="{PAPER}" stroke-opacity="0" stroke-width="10""#
                    ),
                );
            }
            draw_arrow(svg, &line, &head, bundle.tone);
        });
    }
    if let Some(start) = graph.start.filter(|&start| start < graph.nodes.len()) {
        let At(across, along) = outline(start).edge_at(placed.centres[start].0, -1.0);
        let [tail, tip] = [along - START_ARROW, along].map(|along| view.page(At(across, along)));
        draw_arrow(&mut svg, &format!("M{tail}L{tip}"), &arrowhead(tail, tip), Tone::Plain);
    }
    for (index, node) in graph.nodes.iter().enumerate() {
        let (centre, size) = (view.page(placed.centres[index]), view.turned(sizes[index]));
        draw_node(&mut svg, node, &node_lines[index], centre, size);
    }
    for &(bundle, route) in &order {
        draw_labels(&mut svg, graph, bundle, view.page(route.label_centre), dense);
    }
    let key = |(tone, name): &(Tone, String)| format!("{} {name}", tone_sign(*tone));
    let keys: Vec<String> = graph.legend.iter().map(key).collect();
    svg.legend(&keys.iter().map(String::as_str).collect::<Vec<_>>(), |svg, index, at| {
        svg.path(format_args!("M{}h20", At(at.0 - 10.0, at.1)), stroke(graph.legend[index].0));
    });
    svg
}

fn bundles(graph: &Graph) -> Vec<Bundle<'_>> {
    let mut bundles: Vec<Bundle> = Vec::new();
    let mut known = BTreeMap::new();
    for edge in graph.drawable_edges() {
        let index = *known.entry((edge.from, edge.to)).or_insert(bundles.len());
        if index == bundles.len() {
            bundles.push(Bundle { edges: Vec::new(), tone: edge.tone });
        }
        let bundle = &mut bundles[index];
        bundle.edges.push(edge);
        bundle.tone = std::cmp::max_by_key(bundle.tone, edge.tone, |&tone| tone_priority(tone));
    }
    bundles
}

/// The lines of text that stand for one edge, or for all that there is no room for.
struct Label<'a> {
    edges: Vec<&'a Edge>,
    lines: Vec<String>,
}

impl<'a> Bundle<'a> {
    fn labels(&self, direction: Direction, wanted: impl Fn(&Edge) -> bool) -> Vec<Label<'a>> {
        let mut edges = self.edges.clone();
        edges.retain(|edge| !edge.label.is_empty() && wanted(edge));
        let rest = edges.split_off(shown(edges.len()));
        let label = |edge: &'a Edge| {
            let is_wide = direction == Direction::TopDown
                && text::width(&edge.label, LABEL_FONT) > WIDEST_UNBROKEN;
            let short = |line| text::shortened(line, LABEL_FONT, WIDEST_TEXT);
            let lines = match edge.label.split_once(" / ").filter(|_| is_wide) {
                Some((input, output)) => vec![short(input) + " /", short(output)],
                None => vec![short(&edge.label)],
            };
            Label { edges: vec![edge], lines }
        };
        let more = more(rest.len()).map(|line| Label { edges: rest, lines: vec![line] });
        edges.into_iter().map(label).chain(more).collect()
    }
}

/// How many of `count` texts are written out, leaving a line to count the others.
fn shown(count: usize) -> usize {
    if count > MOST_LINES { MOST_LINES - 1 } else { count }
}

fn more(hidden: usize) -> Option<String> {
    (hidden > 0).then(|| format!("and {hidden} more"))
}

fn node_lines(node: &Node) -> Vec<String> {
    let count = node.label.lines().count();
    let lines = node.label.lines().take(shown(count));
    let lines = lines.map(|line| text::shortened(line, FONT, WIDEST_TEXT));
    lines.chain(more(count - shown(count))).collect()
}

fn labels_size(labels: &[Label]) -> At {
    let sizes = labels.iter().map(|label| text_size(&label.lines, LABEL_FONT));
    sizes.fold(At::default(), |all, size| At(all.0.max(size.0), all.1 + size.1))
}

fn text_size(lines: &[String], font: f64) -> At {
    let width = lines.iter().map(|line| text::width(line, font)).fold(0.0, f64::max);
    At(width, LINE_HEIGHT * lines.len() as f64)
}

fn node_size(node: &Node, lines: &[String]) -> At {
    let At(width, height) = text_size(lines, FONT);
    let height = height.max(LINE_HEIGHT);
    let padding = match node.shape {
        Shape::Round => At(height + 2.0, 18.0),
        Shape::DoubleRound => At(height + 8.0, 22.0),
        Shape::Box => At(14.0, 12.0),
        Shape::Decision => At(height + 14.0, 12.0),
    };
    At((width + padding.0).max(height + padding.1), height + padding.1)
}

/// A node's shape in the layout's coordinates.
struct Outline {
    centre: At,
    size: At,
    shape: Shape,
    direction: Direction,
}

impl Outline {
    /// Where a line that runs along the flow at `across` meets the outline, on the given side.
    fn edge_at(&self, across: f64, side: f64) -> At {
        let half = At(self.size.0 / 2.0, self.size.1 / 2.0);
        let radius = half.0.min(half.1);
        let into_corner = ((across - self.centre.0).abs() - (half.0 - radius)).clamp(0.0, radius);
        let inset = match self.shape {
            Shape::Box => 0.0,
            Shape::Decision if self.direction == Direction::LeftRight => into_corner * 0.7,
            Shape::Decision => (into_corner - radius * 0.3).max(0.0) / 0.7,
            _ => radius - (radius * radius - into_corner * into_corner).sqrt(),
        };
        At(across, self.centre.1 + side * (half.1 - inset))
    }
}

/// Path data for a link's line and its arrowhead: a curve that never overshoots its points.
fn curve(view: View, route: &Route, from: &Outline, to: &Outline) -> (String, String) {
    let mut points = route.points.clone();
    let last = points.len() - 1;
    let flow = (points[last].1 - points[0].1).signum();
    points[0] = from.edge_at(points[0].0, flow);
    let tip = to.edge_at(points[last].0, -flow);
    // The line stops at the arrowhead's base.
    points[last] = At(tip.0, tip.1 - flow * ARROW);
    points.dedup_by(|next, previous| (next.1 - previous.1) * flow < 0.5);
    if let Some(end) = points.last_mut().filter(|end| (tip.1 - end.1) * flow < ARROW) {
        end.1 = tip.1 - flow * ARROW;
    }
    let chord = |index: usize| {
        let (a, b) = (points[index], points[index + 1]);
        (b.0 - a.0) / (b.1 - a.1)
    };
    let slope = |index: usize| {
        if index == 0 || index + 1 == points.len() {
            return 0.0;
        }
        let (before, after) = (chord(index - 1), chord(index));
        if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
    };
    let mut data = format!("M{}", view.page(points[0]));
    for (index, pair) in points.windows(2).enumerate() {
        let (a, b) = (pair[0], pair[1]);
        let level = |other: &At| (other.0 - b.0).abs() < 0.3;
        if !level(&a) {
            let reach = (b.1 - a.1) * 0.45;
            let leaving = view.page(At(a.0 + slope(index) * reach, a.1 + reach));
            let arriving = view.page(At(b.0 - slope(index + 1) * reach, b.1 - reach));
            put!(data, "C{leaving} {arriving} {}", view.page(b));
        } else if !points.get(index + 2).is_some_and(level) {
            put!(data, "L{}", view.page(b));
        }
    }
    let base = view.page(At(tip.0, tip.1 - flow * ARROW));
    put!(data, "L{base}");
    (data, arrowhead(base, view.page(tip)))
}

fn self_loop(view: View, node: &Outline) -> (String, String) {
    let side = label_side(view.direction);
    let edge = node.centre.0 + side * (node.size.0 / 2.0 - 1.5);
    let at = |out: f64, along: f64| view.page(At(edge + side * out, node.centre.1 + along));
    let far = LOOP_REACH * 1.3;
    let (base, tip) = (at(6.5, 8.5), at(0.0, 6.0));
    let line = format!("M{}C{} {} {base}", at(0.0, -6.0), at(far, -18.0), at(far, 17.0));
    (line, arrowhead(base, tip))
}

fn arrowhead(from: At, tip: At) -> String {
    let (x, y) = (tip.0 - from.0, tip.1 - from.1);
    let scale = (ARROW + 1.0) / (x * x + y * y).sqrt();
    let corner = |side: f64| At(tip.0 - (x + side * y) * scale, tip.1 - (y - side * x) * scale);
    format!("M{tip}L{} {}z", corner(0.42), corner(-0.42))
}

/// Each tone has its own weight or dashes.
fn stroke(tone: Tone) -> String {
    let (width, dashes) = match tone {
        Tone::Plain => (1.1, "none"),
        Tone::Muted => (1.0, "1.5 3"),
        Tone::Good => (2.0, "none"),
        Tone::Warning => (1.6, "8 3 2 3"),
        Tone::Bad => (1.6, "5 3"),
        Tone::Accent => (3.0, "none"),
    };
    let (colour, width) = (line_colour(tone), Short(width));
    format!(r#"stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}""#)
}

fn line_colour(tone: Tone) -> &'static str {
    if tone == Tone::Plain { MUTED } else { tone_colour(tone) }
}

fn draw_arrow(svg: &mut Svg, line: &str, head: &str, tone: Tone) {
    svg.path(line, format_args!(r#"fill="none" {}"#, stroke(tone)));
    svg.path(head, format_args!(r#"fill="{}""#, line_colour(tone)));
}

fn draw_node(svg: &mut Svg, node: &Node, lines: &[String], centre: At, size: At) {
    let tip = if node.tip.is_empty() { &node.label } else { &node.tip };
    let colour = tone_colour(node.tone);
    let tint = if matches!(node.tone, Tone::Plain | Tone::Muted) { 0.04 } else { 0.14 };
    let paint = format!(r#"fill="{colour}" fill-opacity="{tint}" {}"#, stroke(node.tone));
    let corner = At(centre.0 - size.0 / 2.0, centre.1 - size.1 / 2.0);
    svg.mark(tip, node.click.as_ref(), |svg| {
        let mut rounded = |inset: f64, radius: f64| {
            let inner = At(size.0 - 2.0 * inset, size.1 - 2.0 * inset);
            let attributes = format_args!(r#"rx="{}" {paint}"#, Short(radius - inset));
            svg.rectangle(At(corner.0 + inset, corner.1 + inset), inner, attributes);
        };
        match node.shape {
            Shape::Box => rounded(0.0, 3.0),
            Shape::Round => rounded(0.0, size.1 / 2.0),
            Shape::DoubleRound => [0.0, 3.5].into_iter().for_each(|gap| rounded(gap, size.1 / 2.0)),
            Shape::Decision => {
                let (x, y) = (size.1 * 0.35, size.1 / 2.0);
                let (flat, start) = (size.0 - 2.0 * x, At(corner.0, centre.1));
                let steps = [At(x, -y), At(flat, 0.0), At(x, y), At(-x, y), At(-flat, 0.0)];
                let steps = steps.map(|step| step.to_string()).join(" ");
                svg.path(format_args!("M{start}l{steps}z"), &paint);
            }
        }
        for (index, line) in lines.iter().enumerate() {
            let y = centre.1 + LINE_HEIGHT * (index as f64 + 0.5 - lines.len() as f64 / 2.0);
            svg.text(At(centre.0, y), r#"text-anchor="middle""#, line);
        }
        if matches!(node.tone, Tone::Good | Tone::Warning | Tone::Bad) {
            svg.badge(corner, colour, tone_sign(node.tone));
        }
    });
}

/// Beside a line that runs downwards the labels are flush left, which shows whose they are.
fn draw_labels(svg: &mut Svg, graph: &Graph, bundle: &Bundle, centre: At, dense: bool) {
    let labels = bundle.labels(graph.direction, |edge| !dense || edge.tone == Tone::Accent);
    let size = labels_size(&labels);
    let (x, anchor) = match graph.direction {
        Direction::TopDown => (centre.0 - size.0 / 2.0, ""),
        Direction::LeftRight => (centre.0, r#"text-anchor="middle""#),
    };
    let mut y = centre.1 + (LINE_HEIGHT - size.1) / 2.0;
    for Label { edges, lines } in &labels {
        let (tip, click, tone) = match edges[..] {
            // A line of its own already takes the keyboard's click.
            [edge] => {
                let click = edge.click.as_ref().filter(|_| bundle.edges.len() > 1);
                (edge_tip(graph, edge), click, edge.tone)
            }
            _ => {
                let rest: Vec<&str> = edges.iter().map(|edge| edge.label.as_str()).collect();
                (rest.join("\n"), None, Tone::Muted)
            }
        };
        svg.mark(&tip, click, |svg| {
            for line in lines {
                draw_label(svg, At(x, y), anchor, line, tone);
                y += LINE_HEIGHT;
            }
        });
    }
}

fn draw_label(svg: &mut Svg, at: At, anchor: &str, line: &str, tone: Tone) {
    let emphasis = match tone {
        Tone::Plain | Tone::Muted => "",
        Tone::Good => r#"font-weight="600""#,
        Tone::Warning | Tone::Bad => r#"font-style="italic""#,
        Tone::Accent => r#"font-weight="600" text-decoration="underline""#,
    };
    let colour = tone_colour(tone);
    let attributes = format_args!(
        r#"{anchor} font-size="{LABEL_FONT}" fill="{colour}" stroke="{PAPER}" stroke-width="3" paint-order="stroke" {emphasis}"#
    );
    svg.text(at, attributes, line);
}

fn edge_tip(graph: &Graph, edge: &Edge) -> String {
    if !edge.tip.is_empty() {
        return edge.tip.clone();
    }
    let name = |node: usize| graph.nodes[node].label.lines().next().unwrap_or_default();
    let separator = if edge.label.is_empty() { "" } else { ": " };
    format!("{} → {}{separator}{}", name(edge.from), name(edge.to), edge.label)
}
