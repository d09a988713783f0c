//! Stable sorting with one copy of the algorithm. The standard library's is compiled again for every type and
//! comparison, which made it a tenth of the lean library.

use std::cmp::Ordering;

pub trait Sort<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    /// For the long lists of a scan. Most comparisons need only the first bytes of each name, which are kept together.
    fn order_by_name(&mut self, name: impl Fn(&T) -> &[u8]);

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Sort<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let places = sorted_places(self.len(), &|_| 0, &|a, b| compare(&self[a], &self[b]));
        arrange(places, &mut |a, b| self.swap(a, b));
    }

    fn order_by_name(&mut self, name: impl Fn(&T) -> &[u8]) {
        let name_at = |place: usize| name(&self[place]);
        let places = sorted_places(self.len(), &|place| prefix(name_at(place)), &|a, b| name_at(a).cmp(name_at(b)));
        arrange(places, &mut |a, b| self.swap(a, b));
    }
}

/// The first eight bytes of a name, as a number that sorts as they do.
pub fn prefix(name: &[u8]) -> u64 {
    let (mut bytes, length) = ([0; 8], name.len().min(8));
    bytes[..length].copy_from_slice(&name[..length]);
    u64::from_be_bytes(bytes)
}

#[inline(never)]
fn sorted_places(count: usize, rank: &dyn Fn(usize) -> u64, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut ranked: Vec<(u64, usize)> = (0..count).map(|place| (rank(place), place)).collect();
    ranked.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| compare(a.1, b.1)).then(a.1.cmp(&b.1)));
    ranked.into_iter().map(|(_, place)| place).collect()
}

/// Moves the item at `sources[place]` to `place`, one cycle at a time.
#[inline(never)]
fn arrange(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swap(place, source);
            place = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Sort;

    #[test]
    fn the_order_is_that_of_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in (0..40).chain([1000]) {
            let mut ours: Vec<(u8, usize)> = (0..count).map(|place| (random.u8(..16), place)).collect();
            let mut standard = ours.clone();
            ours.order_by_key(|item| item.0);
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);

            let mut name = || (0..random.usize(..12)).map(|_| random.u8(1..3)).collect();
            let mut names: Vec<Vec<u8>> = (0..count).map(|_| name()).collect();
            names.order_by_name(|name| name);
            assert!(names.is_sorted());
        }
    }
}
