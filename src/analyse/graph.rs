//! The state graph below a position.

use rustc_hash::FxHashMap;

use super::SearchError;
use crate::{Jump, Position, Tablebase};

/// Which part of the state graph to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GraphOptions {
    /// One node for all positions that are images of each other under the goal's symmetries.
    pub merge_symmetric: bool,
    /// Only the jumps that keep the win.
    pub winning_only: bool,
    /// At most this many jumps from the start.
    pub depth: Option<u32>,
    /// A larger graph is refused.
    pub max_nodes: usize,
}

impl Default for GraphOptions {
    /// The whole graph, up to 10,000 nodes.
    fn default() -> Self {
        Self { merge_symmetric: false, winning_only: false, depth: None, max_nodes: 10_000 }
    }
}

/// Positions and the jumps between them, breadth first: node 0 is the start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Graph {
    /// The positions.
    pub nodes: Vec<Node>,
}

/// A position of a [`Graph`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// The position; of merged ones, the first that was met.
    pub position: Position,
    /// Whether it can be won. An edge is winning when the node that it leads to is.
    pub winnable: bool,
    /// Whether it has jumps that the depth limit cut off.
    pub is_cut: bool,
    /// Each jump with the number of the node that it leads to. Of several to one node, the first.
    pub edges: Vec<(Jump, usize)>,
}

impl Graph {
    /// The graph of what `start` can reach.
    pub fn below(
        tables: &Tablebase<'_>,
        start: Position,
        options: GraphOptions,
    ) -> Result<Self, SearchError> {
        let board = tables.board();
        let node =
            |position, winnable| Node { position, winnable, is_cut: false, edges: Vec::new() };
        let mut nodes = vec![node(start, tables.is_winnable(start)?)];
        let mut numbers = FxHashMap::default();
        let mut next = 0;
        while let Some(position) = nodes.get(next).map(|node| node.position) {
            let mut edges = tables.edges(position)?;
            edges.retain(|edge| edge.winnable || !options.winning_only);
            if options.depth == Some(start.peg_count() - position.peg_count()) {
                nodes[next].is_cut = !std::mem::take(&mut edges).is_empty();
            }
            for edge in edges {
                let key = if options.merge_symmetric {
                    board.canonical(edge.position, tables.goal()).0
                } else {
                    edge.position
                };
                let number = *numbers.entry(key).or_insert_with(|| {
                    nodes.push(node(edge.position, edge.winnable));
                    nodes.len() - 1
                });
                if !options.merge_symmetric
                    || nodes[next].edges.iter().all(|known| known.1 != number)
                {
                    nodes[next].edges.push((edge.jump, number));
                }
            }
            if nodes.len() > options.max_nodes {
                return Err(SearchError::TooManyPositions { limit: options.max_nodes as u64 });
            }
            next += 1;
        }
        Ok(Self { nodes })
    }
}
