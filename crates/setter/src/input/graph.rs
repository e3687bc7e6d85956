//! Graphs that are given as lists of edges.

use std::str::FromStr;

use foregone_rules::Value;

use crate::{Error, Result, error::refuse};

/// What a list of edges must be. No kind has loops or repeated edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GraphKind {
    Tree,
    Connected,
    Graph,
    Dag,
    Digraph,
}

impl FromStr for GraphKind {
    type Err = Error;

    fn from_str(text: &str) -> Result<GraphKind> {
        let kinds = [Self::Tree, Self::Connected, Self::Graph, Self::Dag, Self::Digraph];
        let kind = kinds.into_iter().find(|kind| kind.name() == text);
        kind.ok_or_else(|| Error::invalid(format!("`{text}` is not tree, connected, graph, dag or digraph")))
    }
}

impl GraphKind {
    pub(crate) fn name(self) -> &'static str {
        ["tree", "connected", "graph", "dag", "digraph"][self as usize]
    }

    pub(crate) fn is_directed(self) -> bool {
        matches!(self, Self::Dag | Self::Digraph)
    }

    pub(crate) fn is_connected(self) -> bool {
        matches!(self, Self::Tree | Self::Connected)
    }

    /// The sorted adjacency lists, if the edges are of this kind.
    pub(crate) fn adjacency(self, vertices: usize, edges: &[(usize, usize)]) -> Result<Value> {
        let mut lists = vec![Vec::new(); vertices];
        for &(from, to) in edges {
            lists[from].push(to);
            if !self.is_directed() {
                lists[to].push(from);
            }
        }
        for (vertex, list) in lists.iter_mut().enumerate() {
            list.sort_unstable();
            if list.contains(&vertex) || list.windows(2).any(|pair| pair[0] == pair[1]) {
                refuse!("the graph has a loop or a repeated edge");
            }
        }
        if self == Self::Tree && edges.len() + 1 != vertices {
            refuse!("a tree on {vertices} vertices cannot have {} edges", edges.len());
        }
        if self.is_connected() && visited(&lists, (0..vertices).map(|vertex| vertex.min(1)).collect()) < vertices {
            refuse!("the graph is not connected");
        }
        let mut entering = vec![0; vertices];
        edges.iter().for_each(|edge| entering[edge.1] += 1);
        if self == Self::Dag && visited(&lists, entering) < vertices {
            refuse!("the graph has a cycle");
        }
        Ok(Value::list(lists))
    }
}

/// How many vertices a search visits, when each waits until it has been reached this many times.
fn visited(lists: &[Vec<usize>], mut waits: Vec<usize>) -> usize {
    let mut ready: Vec<usize> = (0..lists.len()).filter(|&vertex| waits[vertex] == 0).collect();
    let mut count = 0;
    while let Some(vertex) = ready.pop() {
        count += 1;
        for &next in &lists[vertex] {
            ready.extend((waits[next] == 1).then_some(next));
            waits[next] = waits[next].saturating_sub(1);
        }
    }
    count
}
