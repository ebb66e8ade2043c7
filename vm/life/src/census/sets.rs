//! Disjoint sets of the numbers from 0.

#[derive(Clone)]
pub(super) struct DisjointSets {
    parents: Vec<usize>,
    count: usize,
}

impl DisjointSets {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count).collect(), count }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The least member of a number's set.
    pub fn find(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    pub fn join(&mut self, one: usize, other: usize) {
        let one = self.find(one);
        let other = self.find(other);
        self.count -= usize::from(one != other);
        self.parents[one.max(other)] = one.min(other);
    }

    /// For each number, which of the sets it is in, counting from 0.
    pub fn labels(&mut self) -> Vec<usize> {
        let mut labels = Vec::with_capacity(self.parents.len());
        let mut unused = 0..;
        for member in 0..self.parents.len() {
            let least = self.find(member);
            labels.push(labels.get(least).copied().or_else(|| unused.next()).unwrap_or_default());
        }
        labels
    }
}
