//! Any rule on a [`Square`], a row at a time, by the byte shuffles of AVX-512 VBMI.
//!
//! A rule is 512 bits, which is one register. Each cell of a row gets a byte. Six cells of its block choose a byte of
//! the rule, and the other three choose a bit of that.

use std::arch::x86_64::{
    __m512i, _mm512_multishift_epi64_epi8, _mm512_permutexvar_epi8, _mm512_set1_epi8, _mm512_set1_epi64,
    _mm512_setr_epi64, _mm512_slli_epi64, _mm512_ternarylogic_epi64, _mm512_test_epi8_mask,
};
use std::array::from_fn;

use crate::Rule;
use crate::bits::Square;

/// Takes bits from the second operand where the first has a 1, and elsewhere from the third.
const SELECT: i32 = 0xca;

/// For each cell of a row, the bit at which it and its two neighbours start. That wraps round, at an edge.
const WEST_NEIGHBOURS: [u8; 64] = {
    let mut bits = [0; 64];
    let mut x = 0;
    while x < 64 {
        bits[x] = (x as u8 + 63) % 64;
        x += 1;
    }
    bits
};

/// Byte 8a + m has, in bit b, the outcome for the rows a above, m in the middle and b below. West is bit 0 of each.
/// One exists only on a processor that can run it.
#[derive(Clone)]
pub(super) struct Shuffle([u8; 64]);

impl Shuffle {
    pub fn new(rule: Rule) -> Option<Self> {
        let digit = |row: usize| (row as u16 & 7).reverse_bits() >> 13;
        let byte = |rows: usize| {
            let outcome = |below: usize| rule.next(digit(rows / 8) << 6 | digit(rows) << 3 | digit(below));
            (0..8).fold(0, |byte, below| byte | u8::from(outcome(below)) << below)
        };
        let can_run = is_x86_feature_detected!("avx512vbmi") && is_x86_feature_detected!("avx512bw");
        can_run.then(|| Self(from_fn(byte)))
    }
}

/// As [`square::run`](super::square::run).
///
/// It is not inlined where AVX-512 is on, since its copies would then become gathers, which are slower.
#[inline(never)]
#[allow(unsafe_code, reason = "it is three times as fast as the table that other processors use")]
pub(super) fn run(square: &mut Square, generations: u32, phases: [&Shuffle; 2]) {
    let mut rows = [0; 64];
    for (band, rows) in rows.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        *rows = from_fn(|row| square.0[row][band]);
    }
    // SAFETY: `Shuffle::new` makes one only if the processor has these features. `run_rows` has no other requirement.
    unsafe { run_rows(&mut rows, generations as usize, phases) };
    for (row, lanes) in square.0.iter_mut().enumerate() {
        *lanes = from_fn(|band| rows[8 * band + row]);
    }
}

#[target_feature(enable = "avx512vbmi,avx512bw")]
fn run_rows(rows: &mut [u64; 64], generations: usize, phases: [&Shuffle; 2]) {
    let occupied = rows.iter().enumerate().fold(0, |set, (y, &row)| set | u64::from(row != 0) << y);
    let mut top = occupied.trailing_zeros() as usize;
    let mut end = 64 - occupied.leading_zeros() as usize;
    let rules = [vector(&phases[0].0), vector(&phases[1].0)];
    let west_neighbours = vector(&WEST_NEIGHBOURS);
    let single_bits = _mm512_set1_epi64(0x8040_2010_0804_0201_u64 as i64);
    // In the low three bits of each byte, a cell with its neighbours in the row.
    let triples = |row: u64| _mm512_multishift_epi64_epi8(west_neighbours, _mm512_set1_epi64(row as i64));
    let stacked = |upper: __m512i, lower: __m512i| {
        _mm512_ternarylogic_epi64::<SELECT>(_mm512_set1_epi8(7), lower, _mm512_slli_epi64::<3>(upper))
    };
    for generation in 0..generations {
        // Life spreads by a row at most, and one more row at each edge comes to mean nothing.
        top = top.saturating_sub(1).max(generation + 1);
        end = (end + 1).min(63 - generation);
        if top >= end {
            break;
        }
        let mut above = triples(rows[top - 1]);
        let mut middle = triples(rows[top]);
        for y in top..end {
            let below = triples(rows[y + 1]);
            let outcomes = _mm512_permutexvar_epi8(stacked(above, middle), rules[generation % 2]);
            rows[y] = _mm512_test_epi8_mask(outcomes, _mm512_permutexvar_epi8(below, single_bits));
            above = middle;
            middle = below;
        }
    }
}

#[target_feature(enable = "avx512f")]
fn vector(bytes: &[u8; 64]) -> __m512i {
    let word = |index: usize| i64::from_le_bytes(bytes.as_chunks().0[index]);
    _mm512_setr_epi64(word(0), word(1), word(2), word(3), word(4), word(5), word(6), word(7))
}
