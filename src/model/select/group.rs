//! Sorting names into groups.

use std::collections::HashMap;

/// For each key, the positions that have it. The groups are in the order of their first members.
pub fn by_key(keys: &[&str]) -> Vec<Vec<usize>> {
    let (mut groups, mut known): (Vec<Vec<usize>>, HashMap<&str, usize>) = Default::default();
    for (position, key) in keys.iter().enumerate() {
        let group = *known.entry(key).or_insert(groups.len());
        match groups.get_mut(group) {
            Some(group) => group.push(position),
            None => groups.push(vec![position]),
        }
    }
    groups
}

/// Puts the items that pass before the others, and otherwise keeps their order.
pub fn first_where<T>(items: Vec<T>, passes: &dyn Fn(&T) -> bool) -> Vec<T> {
    if items.iter().all(passes) {
        return items;
    }
    let (mut first, mut rest): (Vec<T>, Vec<T>) = items.into_iter().partition(passes);
    first.append(&mut rest);
    first
}
