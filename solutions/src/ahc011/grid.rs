//! Cells and directions.

/// The longest side of a board.
pub const MAX_SIDE: usize = 10;
/// The most cells of a board.
pub const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

/// A side of a tile, or a move of the gap. In the order of the input's bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Up,
    Right,
    Down,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Right, Self::Down];

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|side| side.letter() == letter)
    }

    pub fn letter(self) -> char {
        ['L', 'U', 'R', 'D'][self as usize]
    }

    #[inline]
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// The bit of a tile that has a line to this side.
    #[inline]
    pub fn line(self) -> u8 {
        1 << self as u8
    }
}

/// A square of cells, numbered row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub side: usize,
}

impl Grid {
    pub fn cells(self) -> usize {
        self.side * self.side
    }

    /// The bottom right cell.
    pub fn corner(self) -> usize {
        self.cells() - 1
    }

    pub fn move_limit(self) -> usize {
        2 * self.side.pow(3)
    }

    pub fn cell(self, row: usize, column: usize) -> usize {
        row * self.side + column
    }

    pub fn row_and_column(self, cell: usize) -> (usize, usize) {
        (cell / self.side, cell % self.side)
    }

    /// The rows down and the columns right that lead from one cell to another.
    pub fn offset(self, from: usize, to: usize) -> (isize, isize) {
        let (from, to) = (self.row_and_column(from), self.row_and_column(to));
        (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize)
    }

    /// The Manhattan distance.
    pub fn distance(self, from: usize, to: usize) -> usize {
        let (down, right) = self.offset(from, to);
        down.unsigned_abs() + right.unsigned_abs()
    }

    pub fn neighbour(self, cell: usize, direction: Direction) -> Option<usize> {
        let (row, column) = self.row_and_column(cell);
        let inside = match direction {
            Direction::Left => column > 0,
            Direction::Up => row > 0,
            Direction::Right => column + 1 < self.side,
            Direction::Down => row + 1 < self.side,
        };
        inside.then(|| self.step(cell, direction))
    }

    /// A neighbour that is known to exist.
    #[inline]
    pub fn step(self, cell: usize, direction: Direction) -> usize {
        let side = self.side as isize;
        cell.wrapping_add_signed([-1, -side, 1, side][direction as usize])
    }

    pub fn neighbours(self, cell: usize) -> impl Iterator<Item = (Direction, usize)> {
        let towards = move |direction| Some((direction, self.neighbour(cell, direction)?));
        Direction::ALL.into_iter().filter_map(towards)
    }
}

/// Moves as the output writes them.
pub fn letters(moves: &[Direction]) -> String {
    moves.iter().map(|direction| direction.letter()).collect()
}
