//! Chooses the candidates that go on to the next depth.

use super::layer::Candidate;

/// Costs are sorted into this many buckets, of which the last takes all that are left.
const BUCKETS: usize = 512;
const BUCKET_WIDTH: usize = 4;
/// The table of seen states is small enough to stay in the cache, and remembers the last few depths.
const SEEN_SLOTS: usize = 1 << 16;

pub struct Selector {
    seen: Vec<u32>,
    salt: u32,
    sorted: Vec<Candidate>,
}

impl Selector {
    pub fn new() -> Self {
        Self { seen: vec![0; SEEN_SLOTS], salt: 0, sorted: Vec::new() }
    }

    /// Lets the states of earlier runs in again.
    pub fn forget(&mut self) {
        self.salt = self.salt.wrapping_add(0x9e37_79b9);
    }

    /// The cheapest `width` unseen candidates, with at most `quota` for each place of the gap.
    pub fn choose(&mut self, candidates: &[Candidate], width: usize, quota: usize) -> &[Candidate] {
        self.sort(candidates);
        let sorted = &mut self.sorted[..candidates.len()];
        let mut taken = [0; 256];
        let mut count = 0;
        for index in 0..sorted.len() {
            let candidate = sorted[index];
            let hash = candidate.hash ^ self.salt;
            let slot = &mut self.seen[hash as usize % SEEN_SLOTS];
            let taken = &mut taken[usize::from(candidate.gap)];
            // Whether it is taken is too random to branch on.
            let takes = (*slot != hash) & (*taken < quota);
            *slot = [*slot, hash][usize::from(takes)];
            *taken += usize::from(takes);
            sorted[count] = candidate;
            count += usize::from(takes);
            if count == width {
                break;
            }
        }
        &sorted[..count]
    }

    /// A counting sort.
    fn sort(&mut self, candidates: &[Candidate]) {
        let lowest = candidates.iter().map(|candidate| candidate.cost).min().unwrap_or(0);
        let bucket = |candidate: &Candidate| ((candidate.cost - lowest) as usize / BUCKET_WIDTH).min(BUCKETS - 1);
        let mut starts = [0u32; BUCKETS];
        for candidate in candidates {
            starts[bucket(candidate)] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            (*start, total) = (total, total + *start);
        }
        self.sorted.resize(candidates.len().max(self.sorted.len()), Candidate::default());
        for candidate in candidates {
            let start = &mut starts[bucket(candidate)];
            self.sorted[*start as usize] = *candidate;
            *start += 1;
        }
    }
}
