//! Which layer each node goes in.

use super::Direction;

/// A rank for each node, such that the two ends of a link never share one.
pub fn ranks(
    count: usize,
    links: &[(usize, usize)],
    start: usize,
    direction: Direction,
) -> Vec<usize> {
    let mut successors = vec![Vec::new(); count];
    let mut entered = vec![false; count];
    for &(from, to) in links {
        successors[from].push(to);
        entered[to] = true;
    }
    let sources = (0..count).filter(|&node| !entered[node]);
    let roots = (start < count).then_some(start).into_iter().chain(sources).chain(0..count);
    let acyclic_order = reverse_postorder(&successors, roots.clone());
    let mut position = positions(&acyclic_order);
    let mut order = acyclic_order;
    let has_cycle = links.iter().any(|&(from, to)| position[from] > position[to]);
    if direction == Direction::LeftRight && has_cycle {
        order = breadth_first(&successors, roots);
        order.sort_by_key(|&node| successors[node].is_empty() && node != start);
        position = positions(&order);
    }

    let mut later = vec![Vec::new(); count];
    for &(from, to) in links {
        let (first, second) = if position[from] < position[to] { (from, to) } else { (to, from) };
        later[first].push(second);
    }
    let mut ranks = vec![0; count];
    for &node in &order {
        for &next in &later[node] {
            ranks[next] = ranks[next].max(ranks[node] + 1);
        }
    }
    // In a flow graph, a side entrance sits just above what it leads to.
    for &node in order.iter().rev() {
        if direction == Direction::TopDown && !entered[node] && node != start {
            ranks[node] = later[node].iter().map(|&next| ranks[next] - 1).min().unwrap_or(0);
        }
    }
    ranks
}

fn positions(order: &[usize]) -> Vec<usize> {
    let mut positions = vec![0; order.len()];
    for (position, &node) in order.iter().enumerate() {
        positions[node] = position;
    }
    positions
}

fn reverse_postorder(successors: &[Vec<usize>], roots: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut seen = vec![false; successors.len()];
    let mut order = Vec::new();
    for root in roots {
        if std::mem::replace(&mut seen[root], true) {
            continue;
        }
        let mut stack = vec![(root, successors[root].iter())];
        while let Some((node, rest)) = stack.last_mut() {
            match rest.find(|&&next| !std::mem::replace(&mut seen[next], true)) {
                Some(&next) => stack.push((next, successors[next].iter())),
                None => {
                    order.push(*node);
                    stack.pop();
                }
            }
        }
    }
    order.reverse();
    order
}

fn breadth_first(successors: &[Vec<usize>], roots: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut seen = vec![false; successors.len()];
    let mut order = Vec::new();
    let mut visited = 0;
    for root in roots {
        if !std::mem::replace(&mut seen[root], true) {
            order.push(root);
        }
        while let Some(&node) = order.get(visited) {
            let unseen = |&&next: &&usize| !std::mem::replace(&mut seen[next], true);
            order.extend(successors[node].iter().filter(unseen));
            visited += 1;
        }
    }
    order
}
