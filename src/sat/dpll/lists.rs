//! A list for each literal or variable, all in one allocation.

use crate::sat::Cnf;

pub struct Lists<T> {
    /// List i is `items[starts[i]..starts[i + 1]]`.
    starts: Vec<usize>,
    items: Vec<T>,
}

impl<T: Copy> Lists<T> {
    /// `entries` gives each item after the number of its list. A list keeps their order.
    pub fn new(lists: usize, entries: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        // A counting sort. Filling list i moves `starts[i + 1]` from its start to its end.
        let mut starts = vec![0; lists + 2];
        entries.clone().for_each(|(list, _)| starts[list + 2] += 1);
        (1..starts.len()).for_each(|place| starts[place] += starts[place - 1]);
        let any = entries.clone().next();
        let mut items = any.map_or(Vec::new(), |(_, item)| vec![item; starts[lists + 1]]);
        entries.for_each(|(list, item)| {
            items[starts[list + 1]] = item;
            starts[list + 1] += 1;
        });
        Self { starts, items }
    }

    /// For the code of each literal of so many variables, an entry for each clause that has it.
    /// `entry` gets the place of the clause, and that of the literal in it.
    pub fn by_literal(
        cnf: &Cnf,
        variables: usize,
        entry: impl Fn(usize, usize) -> T + Copy,
    ) -> Self {
        let entries = cnf.clauses().enumerate().flat_map(|(clause, lits)| {
            let places = lits.iter().enumerate();
            places.map(move |(place, lit)| (lit.code(), entry(clause, place)))
        });
        Self::new(2 * variables, entries)
    }

    #[inline]
    pub fn get(&self, list: usize) -> &[T] {
        &self.items[self.starts[list]..self.starts[list + 1]]
    }
}
