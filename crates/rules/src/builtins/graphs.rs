//! Built-in functions of adjacency lists.

/// A breadth-first search whose memory is kept between runs.
#[derive(Default)]
pub struct Explorer {
    distances: Vec<Option<u32>>,
    queue: Vec<usize>,
}

impl Explorer {
    /// The distance of each of `count` vertices from `start`, over paths that stay among the `allowed` ones.
    ///
    /// The error is a vertex that the graph does not have.
    pub fn distances<I: Iterator<Item = i64>>(
        &mut self,
        count: usize,
        start: i64,
        neighbours: impl Fn(usize) -> I,
        allowed: impl Fn(i64) -> bool,
    ) -> Result<&[Option<u32>], i64> {
        self.distances.clear();
        self.distances.resize(count, None);
        self.queue.clear();
        self.visit(start, 0, &allowed)?;
        let mut next = 0;
        while let Some(&vertex) = self.queue.get(next) {
            let distance = self.distances[vertex].unwrap_or_default() + 1;
            neighbours(vertex).try_for_each(|neighbour| self.visit(neighbour, distance, &allowed))?;
            next += 1;
        }
        Ok(&self.distances)
    }

    fn visit(&mut self, vertex: i64, distance: u32, allowed: impl Fn(i64) -> bool) -> Result<(), i64> {
        let known = usize::try_from(vertex).ok().and_then(|index| self.distances.get_mut(index)).ok_or(vertex)?;
        if known.is_none() && allowed(vertex) {
            *known = Some(distance);
            self.queue.push(vertex as usize);
        }
        Ok(())
    }
}
