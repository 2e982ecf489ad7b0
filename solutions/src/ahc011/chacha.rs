//! The official generator's random numbers: ChaCha20, as version 0.7 of the `rand` crate draws it.

pub struct ChaCha {
    key: [u32; 8],
    block: [u32; 16],
    drawn: u64,
}

impl ChaCha {
    /// Stretches the seed to a key with PCG32.
    pub fn new(seed: u64) -> Self {
        let mut state = seed;
        let key = [(); 8].map(|()| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(11_634_580_027_462_260_723);
            ((((state >> 18) ^ state) >> 27) as u32).rotate_right((state >> 59) as u32)
        });
        Self { key, block: [0; 16], drawn: 0 }
    }

    pub fn next_u32(&mut self) -> u32 {
        let index = (self.drawn % 16) as usize;
        if index == 0 {
            self.block = block(&self.key, self.drawn / 16);
        }
        self.drawn += 1;
        self.block[index]
    }

    /// A value in `0..len`. It rejects more draws than it needs to, and so must we.
    pub fn below(&mut self, len: usize) -> usize {
        let len = len as u32;
        let zone = (len << len.leading_zeros()) - 1;
        loop {
            let product = u64::from(self.next_u32()) * u64::from(len);
            if product as u32 <= zone {
                return (product >> 32) as usize;
            }
        }
    }
}

fn block(key: &[u32; 8], counter: u64) -> [u32; 16] {
    let mut input = [0; 16];
    input[..4].copy_from_slice(&[0x6170_7865, 0x3320_646e, 0x7962_2d32, 0x6b20_6574]);
    input[4..12].copy_from_slice(key);
    input[12..14].copy_from_slice(&[counter as u32, (counter >> 32) as u32]);
    let mut state = input;
    for round in 0..20 {
        // Even rounds mix the columns, odd rounds the diagonals.
        for first in 0..4 {
            let words = [0, 1, 2, 3].map(|row| 4 * row + (first + row * (round % 2)) % 4);
            quarter_round(&mut state, words);
        }
    }
    std::array::from_fn(|word| state[word].wrapping_add(input[word]))
}

fn quarter_round(state: &mut [u32; 16], [a, b, c, d]: [usize; 4]) {
    for (sum, added, mixed, bits) in [(a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)] {
        state[sum] = state[sum].wrapping_add(state[added]);
        state[mixed] = (state[mixed] ^ state[sum]).rotate_left(bits);
    }
}
