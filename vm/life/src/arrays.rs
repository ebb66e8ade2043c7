//! `map` for the pairs and quarters that trees are made of.

/// As `array::map`, which brings several functions of its own to compile at each use.
pub(crate) trait MapEach<T, const N: usize> {
    fn map_each<U>(self, change: impl FnMut(T) -> U) -> [U; N];
}

impl<T> MapEach<T, 2> for [T; 2] {
    #[inline(always)]
    fn map_each<U>(self, mut change: impl FnMut(T) -> U) -> [U; 2] {
        let [a, b] = self;
        [change(a), change(b)]
    }
}

impl<T> MapEach<T, 4> for [T; 4] {
    #[inline(always)]
    fn map_each<U>(self, mut change: impl FnMut(T) -> U) -> [U; 4] {
        let [a, b, c, d] = self;
        [change(a), change(b), change(c), change(d)]
    }
}
