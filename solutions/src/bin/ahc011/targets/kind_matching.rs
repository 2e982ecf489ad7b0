//! The cheapest matching of one kind's tiles to the cells that need that kind, kept up to date as
//! cells come and go, with a price list that bounds what any such change would cost.

use algo::heuristic::param;

use crate::puzzle::grid::{Grid, MAX_CELLS};

/// The cost of a tile or a cell that has no partner. A pair always costs less than two of them.
const UNMATCHED: i32 = 80;

/// Rows are padded to whole vector registers.
const LANES: usize = MAX_CELLS.next_multiple_of(8);
/// A price is packed above the index of the pair that offers it, so one minimum finds both.
const INDEX_BITS: u32 = 7;
const NONE: u8 = (1 << INDEX_BITS) - 1;

/// The two sides of the matching. Both are places on the board, so the same code serves either.
const TILE: usize = 0;
const CELL: usize = 1;

type Row = [i16; LANES];

/// The packed cost of a tile's trip between any two places.
pub struct TripCosts(Vec<Row>);

#[derive(Clone, Copy)]
pub struct KindMatching {
    /// A tile and its cell, of which one may be `NONE`.
    pairs: [[u8; 2]; LANES],
    len: usize,
    cost: i32,
    /// For each side, how one more member would best get in.
    offers: [Offers; 2],
    is_fresh: [bool; 2],
    /// The least dual values of cells that prove the matching optimal, as `offers[CELL]` has the
    /// greatest.
    low_prices: Row,
}

#[derive(Clone, Copy)]
struct Offers {
    /// By place: the rise in cost if a newcomer stood there, and the pair that it would join.
    prices: Row,
    /// By pair: the pair that its member would join when pushed out.
    next: [u8; LANES],
}

impl TripCosts {
    pub fn new(grid: Grid) -> Self {
        let exponent = param("TRIP_EXPONENT", 0.65);
        let cost = |from, to| {
            let (down, right) = grid.offset(from, to);
            let squared = (down * down + right * right) as f64;
            let cost = 10.0 * squared.powf(exponent);
            (cost.round() as i16).min(2 * UNMATCHED as i16 - 1) << INDEX_BITS
        };
        let row = |from| std::array::from_fn(|to| cost(from, to));
        Self((0..grid.cells()).map(row).collect())
    }

    fn between(&self, [tile, cell]: [u8; 2]) -> i16 {
        self.0[usize::from(tile)][usize::from(cell)] >> INDEX_BITS
    }

    /// Lowers `prices` to the trip from `place` plus the packed `surcharge`, where that is less.
    fn relax(&self, prices: &mut Row, place: u8, surcharge: i16) {
        for (price, trip) in prices.iter_mut().zip(&self.0[usize::from(place)]) {
            *price = (*price).min(trip + surcharge);
        }
    }
}

impl KindMatching {
    pub fn new(tiles: impl Iterator<Item = usize>) -> Self {
        let offers = Offers { prices: [0; LANES], next: [NONE; LANES] };
        let mut matching = Self {
            pairs: [[NONE; 2]; LANES],
            len: 0,
            cost: 0,
            offers: [offers; 2],
            is_fresh: [false; 2],
            low_prices: [0; LANES],
        };
        for tile in tiles {
            matching.seat(TILE, tile as u8, NONE);
            matching.cost += UNMATCHED;
        }
        matching
    }

    pub fn cost(&self) -> i32 {
        self.cost
    }

    /// Each tile with its cell, when there are as many of both.
    pub fn pairs(&self) -> &[[u8; 2]] {
        &self.pairs[..self.len]
    }

    /// A dual value of `cell`, as of the last [`refresh`](Self::refresh). The values of the cells
    /// that come, less those of the cells that go, never exceed the rise in cost. The high value is
    /// exact for one cell that comes, and the low value for one that goes.
    pub fn price(&self, cell: usize, high: bool) -> i32 {
        let prices = [&self.low_prices, &self.offers[CELL].prices][usize::from(high)];
        i32::from(prices[cell] >> INDEX_BITS)
    }

    pub fn add_cell(&mut self, cell: usize, trips: &TripCosts) {
        self.survey(CELL, trips);
        let price = self.offers[CELL].prices[cell];
        self.cost += i32::from(price >> INDEX_BITS);
        self.seat(CELL, cell as u8, price as u8 & NONE);
    }

    pub fn remove_cell(&mut self, cell: usize, trips: &TripCosts) {
        let found = self.pairs().iter().position(|pair| pair[CELL] == cell as u8);
        let index = found.expect("only a cell of this kind can leave it");
        let pair = self.pairs[index];
        if pair[TILE] == NONE {
            self.cost -= UNMATCHED;
        } else {
            self.survey(TILE, trips);
            let offers = &self.offers[TILE];
            let price = offers.prices[usize::from(pair[TILE])] >> INDEX_BITS;
            self.cost += i32::from(price - trips.between(pair));
            self.seat(TILE, pair[TILE], offers.next[index]);
        }
        self.len -= 1;
        self.pairs[index] = self.pairs[self.len];
        self.is_fresh = [false; 2];
    }

    /// Brings the prices up to date.
    pub fn refresh(&mut self, trips: &TripCosts) {
        self.survey(CELL, trips);
        self.survey(TILE, trips);
        let mut prices = [(UNMATCHED as i16) << INDEX_BITS; LANES];
        for pair in self.pairs().iter().filter(|pair| pair[TILE] != NONE) {
            let tile_value = self.offers[TILE].prices[usize::from(pair[TILE])] >> INDEX_BITS;
            trips.relax(&mut prices, pair[TILE], -tile_value << INDEX_BITS);
        }
        self.low_prices = prices;
    }

    /// Seats `member` in the pair `index`, then whoever it pushes out, and so on.
    fn seat(&mut self, side: usize, mut member: u8, mut index: u8) {
        self.is_fresh = [false; 2];
        while index != NONE {
            std::mem::swap(&mut member, &mut self.pairs[usize::from(index)][side]);
            if member == NONE {
                return;
            }
            index = self.offers[side].next[usize::from(index)];
        }
        self.pairs[self.len] = [NONE; 2];
        self.pairs[self.len][side] = member;
        self.len += 1;
    }

    /// Finds the shortest augmenting path from every place at once, by Bellman-Ford.
    fn survey(&mut self, side: usize, trips: &TripCosts) {
        if std::mem::replace(&mut self.is_fresh[side], true) {
            return;
        }
        let pack = |cost: i16, index: usize| cost << INDEX_BITS | index as i16;
        let pairs = &self.pairs[..self.len];
        let Offers { prices, next } = &mut self.offers[side];
        *prices = [pack(UNMATCHED as i16, usize::from(NONE)); LANES];
        for (index, pair) in pairs.iter().enumerate().filter(|(_, pair)| pair[side] == NONE) {
            trips.relax(prices, pair[1 - side], pack(-UNMATCHED as i16, index));
        }
        let mut settled = [i16::MAX; LANES];
        let mut unchanged = 0;
        for (index, &pair) in pairs.iter().enumerate().cycle() {
            if unchanged == pairs.len() {
                break;
            }
            unchanged += 1;
            if pair.contains(&NONE) {
                continue;
            }
            let price = prices[usize::from(pair[side])];
            if price >> INDEX_BITS < settled[index] {
                (settled[index], next[index]) = (price >> INDEX_BITS, price as u8 & NONE);
                let surcharge = pack(settled[index] - trips.between(pair), index);
                trips.relax(prices, pair[1 - side], surcharge);
                unchanged = 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use algo::graph::assignment;
    use algo::random::Rng;

    fn naive_cost(tiles: &[usize], cells: &[usize], trips: &TripCosts) -> i32 {
        let (few, many) = if tiles.len() < cells.len() { (tiles, cells) } else { (cells, tiles) };
        let trip = |from: usize, to: usize| i64::from(trips.between([from as u8, to as u8]));
        let row = |&from| many.iter().map(|&to| trip(from, to)).collect::<Vec<_>>();
        let rows: Vec<_> = few.iter().map(row).collect();
        assignment(&rows).0 as i32 + UNMATCHED * (many.len() - few.len()) as i32
    }

    #[test]
    fn stays_optimal_and_foresees_each_change() {
        let trips = TripCosts::new(Grid { side: 10 });
        let mut rng = Rng::new(1);
        for tile_count in 0..14 {
            let mut places: Vec<usize> = (0..MAX_CELLS).collect();
            rng.shuffle(&mut places);
            let tiles = places[..tile_count].to_vec();
            let mut matching = KindMatching::new(tiles.iter().copied());
            let mut count = 0;
            for _ in 0..100 {
                matching.refresh(&trips);
                let mut foreseen = matching.cost();
                if count <= rng.below(2 * tile_count + 1) {
                    places.swap(count, rng.range(count..MAX_CELLS));
                    foreseen += matching.price(places[count], true);
                    matching.add_cell(places[count], &trips);
                    count += 1;
                } else {
                    places.swap(rng.below(count), count - 1);
                    count -= 1;
                    foreseen -= matching.price(places[count], false);
                    matching.remove_cell(places[count], &trips);
                }
                let expected = naive_cost(&tiles, &places[..count], &trips);
                assert_eq!((matching.cost(), foreseen), (expected, expected));
            }
        }
    }
}
