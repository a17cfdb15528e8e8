//! Breadth-first search on a board of up to 64 cells, where a whole layer is one word and
//! advances by eight masked shifts. It allocates only the path, which makes batches fast.

use super::graph::{Course, Grid, Node};

/// Visits the first shortest path in the order of squares, from the start to an approach.
#[inline]
pub(super) fn path(course: &Course<Grid>, mut visit: impl FnMut(Node)) -> bool {
    let Course { graph: Grid { leaps, open, .. }, start, approaches } = course;
    let mut here: u64 = 1 << start;
    let mut frontier: u64 = approaches.iter().map(|node| 1 << node).sum();
    let mut unseen: u64 = (open.words()[0] | here) & !frontier;
    // Neighbours differ by at most 1 in distance, so its remainder tells nearer from farther.
    let mut by_distance: [u64; 3] = [0; 3];
    let mut distance: usize = 0;
    while frontier & here == 0 {
        if frontier == 0 {
            return false;
        }
        by_distance[distance % 3] |= frontier;
        distance += 1;
        frontier = leaps.spread(frontier) & unseen;
        unseen &= !frontier;
    }
    visit(*start);
    for nearer in (0..distance).rev() {
        let next: u32 = (leaps.spread(here) & by_distance[nearer % 3]).trailing_zeros();
        visit(next);
        here = 1 << next;
    }
    true
}
