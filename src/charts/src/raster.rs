//! A grid of categories as one path per category.

use crate::svg::{At, Svg, put};

/// Path data in units of cells for each category below `categories`. Runs along a row merge, and
/// so do equal runs in consecutive rows.
pub fn merged_paths(cells: &[u8], columns: usize, categories: usize) -> Vec<String> {
    let mut paths = vec![String::new(); categories];
    // For each column, the rectangle that starts there: its category, width and first row.
    let mut open: Vec<Option<(u8, usize, usize)>> = vec![None; columns];
    let mut close = |column: usize, (category, width, top): (u8, usize, usize), row: usize| {
        if let Some(path) = paths.get_mut(usize::from(category)) {
            put!(*path, "M{column} {top}h{width}v{}h-{width}z", row - top);
        }
    };
    let rows = cells.chunks_exact(columns.max(1));
    let row_count = rows.len();
    let mut previous: &[u8] = &[];
    for (row, values) in rows.enumerate().take_while(|_| columns > 0) {
        if values == previous {
            continue;
        }
        previous = values;
        let mut start = 0;
        for run in values.chunk_by(|a, b| a == b) {
            let (category, width) = (run[0], run.len());
            if open[start].is_none_or(|above| (above.0, above.1) != (category, width)) {
                for (column, slot) in open.iter_mut().enumerate().skip(start).take(width) {
                    if let Some(rectangle) = slot.take() {
                        close(column, rectangle, row);
                    }
                }
                open[start] = Some((category, width, row));
            }
            start += width;
        }
    }
    for (column, rectangle) in open.into_iter().enumerate() {
        if let Some(rectangle) = rectangle {
            close(column, rectangle, row_count);
        }
    }
    paths
}

/// Draws a path from [`merged_paths`] with cell (0, 0) at `origin`.
pub fn draw_cells(svg: &mut Svg, data: &str, origin: At, cell: At, paint: &str) {
    let At(width, height) = cell;
    let placing = format!(r#"transform="translate({origin}) scale({width:.5} {height:.5})""#);
    svg.path(data, format_args!(r#"{placing} shape-rendering="crispEdges" {paint}"#));
}

#[cfg(test)]
mod tests {
    use super::merged_paths;

    #[test]
    fn the_rectangles_paint_each_cell_once_in_its_category() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let (columns, rows) = (usize::from(random.u8(1..7)), usize::from(random.u8(1..7)));
            let cells: Vec<u8> = (0..columns * rows).map(|_| random.u8(0..7) / 3).collect();
            let mut painted = vec![Vec::new(); cells.len()];
            for (category, path) in merged_paths(&cells, columns, 3).iter().enumerate() {
                for rectangle in path.split_terminator('z') {
                    let numbers = rectangle.split(|c: char| !c.is_ascii_digit());
                    let n: Vec<usize> = numbers.filter_map(|text| text.parse().ok()).collect();
                    for cell in 0..n[2] * n[3] {
                        let (x, y) = (n[0] + cell % n[2], n[1] + cell / n[2]);
                        painted[y * columns + x].push(category as u8);
                    }
                }
            }
            assert_eq!(painted, cells.iter().map(|&cell| vec![cell]).collect::<Vec<_>>());
        }
    }
}
