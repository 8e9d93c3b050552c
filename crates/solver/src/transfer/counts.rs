//! A count for each state, all in one array: exact in a fixed number of words, or a residue in one.
//!
//! Invariant: no count overflows its words. An addition is linear in them. Checked against enumeration.

use num_bigint::BigUint;

#[derive(Clone)]
pub struct Counts {
    /// Of one count.
    pub limbs: usize,
    pub words: Vec<u64>,
    /// At most 2^63, so that a sum of two residues fits.
    pub modulus: Option<u64>,
}

impl Counts {
    pub fn one(modulus: Option<u64>) -> Self {
        Self { limbs: 1, words: vec![modulus.map_or(1, |modulus| 1 % modulus)], modulus }
    }

    /// None as yet, but wide enough for sums of this many of these counts.
    pub fn for_sums(&self, terms: usize) -> Self {
        let highest = self.words.iter().skip(self.limbs - 1).step_by(self.limbs).max().copied().unwrap_or(0);
        let fits = self.modulus.is_some() || highest.saturating_add(1).checked_mul(terms as u64 + 1).is_some();
        Self { limbs: self.limbs + usize::from(!fits), words: Vec::new(), modulus: self.modulus }
    }

    #[inline]
    pub fn get(&self, state: usize) -> &[u64] {
        &self.words[state * self.limbs..][..self.limbs]
    }

    pub fn number(&self, state: usize) -> BigUint {
        BigUint::new(self.get(state).iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect())
    }
}

/// `sum` is as long as `term`, or one word longer.
#[inline]
pub fn add(sum: &mut [u64], term: &[u64], modulus: Option<u64>) {
    if let Some(modulus) = modulus {
        let total = sum[0] + term[0];
        sum[0] = total.min(total.wrapping_sub(modulus));
        return;
    }
    let mut carry = false;
    for (own, &other) in sum.iter_mut().zip(term) {
        (*own, carry) = own.carrying_add(other, carry);
    }
    if carry {
        sum[term.len()] += 1;
    }
}
