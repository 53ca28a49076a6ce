//! Whatever data a chart is given, it is well-formed SVG in which users' text stays text.

use edgebook_charts::*;
use edgebook_panel::{Figure, Tone};
use fastrand::Rng;

const HOSTILE: &str = "<script>\"&'\u{1}";

fn values(random: &mut Rng) -> Vec<f64> {
    let odd = [0.0, -1.0, f64::NAN, f64::INFINITY, f64::MAX, f64::MIN, 1e-300, 1e15, 2012.0, 0.5];
    (0..random.u8(0..6)).map(|_| random.choice(odd).unwrap()).collect()
}

fn axis(random: &mut Rng) -> Axis {
    let range = values(random).first_chunk().map(|&[low, high]| (low, high));
    Axis { label: HOSTILE.into(), range, log: random.bool(), unit: HOSTILE.into() }
}

fn figures(random: &mut Rng) -> [Figure; 6] {
    let text = || HOSTILE.to_owned();
    let (x, y, numbers) = (axis(random), axis(random), values(random));
    let points: Vec<_> = numbers.iter().copied().zip(values(random)).collect();
    let (rows, columns) = (vec![text(); random.u8(0..4).into()], vec![text(); numbers.len()]);
    let cells: Vec<u8> = (0..random.u8(0..20)).map(|_| random.u8(0..4)).collect();
    let click = Some(Click::new(text(), text()));
    let mut end = || usize::from(random.u8(0..6));
    let edges = (0..12).map(|_| Edge { click: click.clone(), ..Edge::new(end(), end(), text()) });
    let graph = Graph {
        title: text(),
        edges: edges.collect(),
        nodes: vec![Node::new(text(), Shape::Decision); numbers.len()],
        start: Some(end()),
        direction: [Direction::TopDown, Direction::LeftRight][end() % 2],
        legend: vec![(Tone::Bad, text())],
    };
    let series = vec![BarSeries::new(text(), numbers.clone()); 2];
    let dots = points.iter().map(|&(x, y)| Dot::new(text(), x, y)).collect();
    let tests = points.iter().map(|&(x, y)| TestPoint { x, y, ..TestPoint::default() }).collect();
    let regions = Regions { names: rows.clone(), columns: numbers.len(), cells: cells.clone() };
    let levels = vec![Level::new(text(), Tone::Good); 2];
    let categories = rows.clone();
    [
        graph.figure(),
        Bars { categories, axis: x.clone(), series, ..Bars::default() }.figure(),
        Lines { title: text(), x: x.clone(), y: y.clone(), lines: vec![Line::new(text(), points)] }
            .figure(),
        Scatter { x: x.clone(), y: y.clone(), dots, ..Scatter::default() }.figure(),
        InputSpace { x, y, regions, points: tests, ..InputSpace::default() }.figure(),
        Matrix { rows, columns, levels, cells, ..Matrix::default() }.figure(),
    ]
}

#[test]
fn odd_data_gives_well_formed_svg() {
    let mut random = Rng::with_seed(1);
    for figure in (0..300).flat_map(|_| figures(&mut random)) {
        let document = roxmltree::Document::parse(&figure.svg).expect(&figure.svg);
        assert!(document.descendants().all(|node| node.tag_name().name() != "script"));
        assert!(!figure.svg.contains("NaN"), "{}", figure.svg);
        assert!(figure.data.rows.iter().all(|row| row.cells.len() == figure.data.header.len()));
    }
}

#[test]
fn bars_are_as_long_as_their_values() {
    let series = vec![BarSeries::new("n", [10.0, 40.0])];
    let figure =
        Bars { categories: vec!["a".into(), "b".into()], series, ..Bars::default() }.figure();
    let document = roxmltree::Document::parse(&figure.svg).unwrap();
    let bars = document.descendants().filter(|node| node.attribute("fill") == Some("#0072B2"));
    let widths: Vec<f64> =
        bars.map(|bar| bar.attribute("width").unwrap().parse().unwrap()).collect();
    assert!((widths[1] / widths[0] - 4.0).abs() < 0.02, "{widths:?}");
}

#[test]
fn ten_thousand_points_are_a_few_elements() {
    let point = |index| TestPoint {
        x: (index % 100) as f64,
        y: (index / 100) as f64,
        tone: Tone::Plain,
        index,
    };
    let space = InputSpace { points: (0..10_000).map(point).collect(), ..InputSpace::default() };
    assert!(space.figure().svg.matches('<').count() < 100);
}

#[test]
fn right_tests_are_not_in_a_regions_hue() {
    let points = vec![TestPoint { tone: Tone::Good, ..TestPoint::default() }];
    let svg = InputSpace { points, ..InputSpace::default() }.figure().svg;
    let document = roxmltree::Document::parse(&svg).unwrap();
    let dot = document.descendants().find(|node| node.has_attribute("data-tip")).unwrap();
    assert_eq!(dot.parent().unwrap().attribute("fill"), Some("#1F2328"));
}

fn texts(figure: &Figure) -> Vec<String> {
    let document = roxmltree::Document::parse(&figure.svg).unwrap();
    document
        .descendants()
        .filter(|node| node.is_text())
        .flat_map(|node| node.text())
        .map(Into::into)
        .collect()
}

fn length(node: roxmltree::Node, name: &str) -> f64 {
    node.attribute(name).unwrap().parse().unwrap()
}

#[test]
fn counts_have_whole_ticks() {
    let series = vec![BarSeries::new("n", [1.0])];
    let figure = Bars { categories: vec!["a".into()], series, ..Bars::default() }.figure();
    assert_eq!(texts(&figure), ["0", "1", "a", "1"]);
}

#[test]
fn borders_are_numbered_on_the_map_and_in_the_legend() {
    let border = |name: &str, y| Border {
        name: name.into(),
        points: vec![(50.0, y), (90.0, y)],
        ..Border::default()
    };
    let borders = vec![border("low", 50.0), border("high", 90.0)];
    let texts = texts(&InputSpace { borders, ..InputSpace::default() }.figure());
    assert_eq!(texts[texts.len() - 6..], ["1", "2", "1", "low", "2", "high"]);
}

#[test]
fn only_a_loop_that_wraps_round_is_open_at_the_edge() {
    let open_sides = |mask, value| {
        let variables = ["a", "b", "c", "d"].map(Into::into).into();
        let loops = vec![Loop { mask, value, ..Loop::default() }];
        let svg = Karnaugh { variables, loops, ..Karnaugh::default() }.figure().svg;
        let document = roxmltree::Document::parse(&svg).unwrap();
        let open = |part: roxmltree::Node| {
            let clip = part.parent().unwrap();
            let cut = |&(start, size): &(&str, &str)| {
                let end = |node| length(node, start) + length(node, size);
                length(part, start) < length(clip, start) || end(part) > end(clip)
            };
            [("x", "width"), ("y", "height")].into_iter().filter(cut).count()
        };
        document.descendants().filter(|node| node.has_attribute("rx")).map(open).collect::<Vec<_>>()
    };
    assert_eq!(open_sides(0b0101, 0), [2, 2, 2, 2]);
    assert_eq!(open_sides(0b0001, 0), [1, 1]);
    assert_eq!(open_sides(0b0010, 0), [0]);
}

#[test]
fn a_nodes_sign_stands_on_a_disc_of_its_own() {
    let nodes = vec![Node { tone: Tone::Good, ..Node::new("a", Shape::Box) }];
    let svg = Graph { nodes, ..Graph::default() }.figure().svg;
    let document = roxmltree::Document::parse(&svg).unwrap();
    let sign = document.descendants().find(|node| node.text() == Some("✓")).unwrap();
    let fills = [sign.prev_sibling().unwrap(), sign].map(|node| node.attribute("fill"));
    assert_eq!(fills, [Some("#00785A"), Some("#FFFFFF")]);
}

#[test]
fn a_dot_has_its_full_name_in_its_tip_and_the_table() {
    let dots = vec![Dot { label: "one +1".into(), ..Dot::new("one, two", 1.0, 1.0) }];
    let figure = Scatter { dots, ..Scatter::default() }.figure();
    assert!(texts(&figure).contains(&"one +1".into()) && figure.svg.contains("tip=\"one, two:"));
    assert_eq!(figure.data.rows[0].cells[0].1, "one, two");
}
