//! Prints AHC011's official input for a seed: `ahc011-gen SEED`.

#[path = "../ahc011/mod.rs"]
mod puzzle;

use std::process::ExitCode;

use puzzle::generator::generate;

fn main() -> ExitCode {
    let seed = std::env::args_os().nth(1);
    let Some(seed) = seed.and_then(|seed| seed.to_str()?.parse().ok()) else {
        eprintln!("usage: ahc011-gen SEED, a whole number from 0 to 2^64 - 1");
        return ExitCode::from(2);
    };
    print!("{}", generate(seed));
    ExitCode::SUCCESS
}

#[cfg(test)]
mod tests {
    use super::*;
    use puzzle::board::Board;
    use puzzle::chacha::ChaCha;
    use puzzle::generator::random_tree;
    use puzzle::grid::Grid;

    fn input(rows: &str) -> String {
        format!("6 432\n{}\n", rows.replace(' ', "\n"))
    }

    #[test]
    fn seed_0_passes_the_official_checkpoints() {
        let mut rng = ChaCha::new(0);
        let stream = [(); 4].map(|()| rng.next_u32());
        assert_eq!(stream, [0x81f5f7b2, 0x063cded6, 0x6efd22a8, 0xfb65827e]);

        let mut rng = ChaCha::new(0);
        let tree = random_tree(Grid { side: 6 }, |len| rng.below(len));
        let rows = "849498 696dba c75b63 acdf98 a22ae3 245320";
        assert_eq!(tree.to_string(), input(rows));

        let rows = "62ce43 a068f9 a89da9 5d93cb 276253 424ba8";
        assert_eq!(generate(0).to_string(), input(rows));
    }

    #[test]
    fn the_last_seed_uses_all_64_bits() {
        let rows = "13c2a5 499a57 c9823c 6c2e12 2c05cf 4f3b3d";
        assert_eq!(generate(u64::MAX).to_string(), input(rows));
    }

    #[test]
    fn every_size_reads_back() {
        for seed in 0..5 {
            let board = generate(seed);
            assert_eq!(board.grid.side as u64, 6 + seed);
            assert_eq!(Board::parse(&board.to_string()), Ok(board));
        }
    }
}
