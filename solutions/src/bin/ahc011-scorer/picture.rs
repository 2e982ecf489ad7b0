//! Draws the board as an SVG that replays the moves. It has no script and no ids, so that a report
//! can embed many, and a viewer that cannot animate shows the final board.

use crate::puzzle::board::Board;
use crate::puzzle::grid::{Direction, Grid};
use crate::puzzle::score::Outcome;

const MOVES_PER_SECOND: usize = 12;
/// How long the first and the last board stand still, in moves.
const PAUSES: [usize; 2] = [12, 36];
const TREE_COLOUR: &str = "#2a7f4f";
const STRAY_COLOUR: &str = "#c8553d";

/// Where a tile or the gap starts, and each turn that moves it with the cell that it reaches.
struct Journey {
    start: usize,
    moves: Vec<(usize, usize)>,
}

pub fn page(board: &Board, outcome: &Outcome) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>AHC011</title>\
         <body>{}</body></html>\n",
        svg(board, outcome)
    )
}

/// One unit is a cell, and whole coordinates are the cells' centres.
fn svg(board: &Board, outcome: &Outcome) -> String {
    let side = board.grid.side;
    let journeys = journeys(board, &outcome.moves);
    let turns = PAUSES[0] + outcome.moves.len() + PAUSES[1];
    let shapes = |colour: &str, in_tree: bool| {
        let tiles = journeys
            .iter()
            .filter(|journey| journey.start != board.gap && outcome.tree.contains(&journey.end()) == in_tree);
        let paths = tiles.map(|tile| tile.path(board.grid, &lines(board.tiles[tile.start]), turns));
        format!("<g stroke=\"{colour}\">{}</g>", paths.collect::<String>())
    };
    let gap = journeys[board.gap].path(board.grid, "m-.5-.5h1v1h-1z", turns);
    let rulings: String = (0..=side).map(|line| format!("M{0}-.5v{side}M-.5 {0}h{side}", line as f64 - 0.5)).collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"400\" viewBox=\"-.5 -.5 {side} {height}\" \
         role=\"img\"><rect x=\"-.5\" y=\"-.5\" width=\"{side}\" height=\"{height}\" fill=\"#faf6ec\"/>\
         <path d=\"{rulings}\" stroke=\"#ddd5c0\" stroke-width=\".03\"/><g fill=\"#555\">{gap}</g>\
         <g fill=\"none\" stroke-width=\".18\" stroke-linejoin=\"bevel\">{strays}{tree}</g>\
         <text transform=\"translate(-.4 {baseline:.2})scale({scale})\" font-size=\"14\" \
         font-family=\"sans-serif\" fill=\"#222\">{caption}</text></svg>",
        height = side as f64 * 107.0 / 100.0,
        strays = shapes(STRAY_COLOUR, false),
        tree = shapes(TREE_COLOUR, true),
        baseline = side as f64 * 1.048 - 0.5,
        scale = side as f64 / 400.0,
        caption = caption(board.grid, outcome),
    )
}

fn caption(grid: Grid, outcome: &Outcome) -> String {
    match &outcome.score {
        Ok(score) => format!(
            "Score = {score}, {} moves, tree of {} / {} tiles",
            outcome.moves.len(),
            outcome.tree.len(),
            grid.cells() - 1
        ),
        Err(message) => {
            let visible = message.escape_debug().to_string();
            let text = visible.replace('&', "&amp;").replace('<', "&lt;");
            format!("Score = 0, {text}")
        }
    }
}

/// A dot, and a stroke from it to each side that has a line.
fn lines(kind: u8) -> String {
    let strokes = ["h-.5h.5", "v-.5v.5", "h.5h-.5", "v.5v-.5"];
    let sides = Direction::ALL.iter().filter(|side| kind & side.line() != 0);
    let strokes: String = sides.map(|&side| strokes[side as usize]).collect();
    format!("m-.06-.06h.12v.12h-.12zm.06.06{strokes}")
}

/// The journey of what starts in each cell.
fn journeys(board: &Board, moves: &[Direction]) -> Vec<Journey> {
    let mut starts: Vec<usize> = (0..board.grid.cells()).collect();
    let staying = |&start: &usize| Journey { start, moves: Vec::new() };
    let mut journeys: Vec<Journey> = starts.iter().map(staying).collect();
    let mut gap = board.gap;
    for (turn, &direction) in moves.iter().enumerate() {
        let next = board.grid.step(gap, direction);
        starts.swap(gap, next);
        for cell in [gap, next] {
            journeys[starts[cell]].moves.push((turn, cell));
        }
        gap = next;
    }
    journeys
}

impl Journey {
    fn end(&self) -> usize {
        self.moves.last().map_or(self.start, |&(_, cell)| cell)
    }

    /// The shape `outline`, drawn at the journey's end and moved from there.
    fn path(&self, grid: Grid, outline: &str, turns: usize) -> String {
        let (row, column) = grid.row_and_column(self.end());
        let shape = format!("<path d=\"M{column} {row}{outline}\"");
        if self.moves.is_empty() {
            return format!("{shape}/>");
        }
        let (mut times, mut offsets) = (Vec::new(), Vec::new());
        for (turn, cell) in self.key_frames(turns) {
            let (down, right) = grid.offset(self.end(), cell);
            let time = format!("{:.4}", turn as f64 / turns as f64);
            times.push(time.replace(".0000", "").replace("0.", "."));
            offsets.push(format!("{right},{down}"));
        }
        format!(
            "{shape}><animateMotion dur=\"{}ms\" repeatCount=\"indefinite\" calcMode=\"linear\" \
             keyTimes=\"{}\" values=\"{}\"/></path>",
            1000 * turns / MOVES_PER_SECOND,
            times.join(";"),
            offsets.join(";")
        )
    }

    /// The cell at each moment where a slide begins or ends.
    fn key_frames(&self, turns: usize) -> Vec<(usize, usize)> {
        let mut frames = vec![(0, self.start)];
        let mut from = self.start;
        for &(turn, to) in &self.moves {
            frames.extend([(PAUSES[0] + turn, from), (PAUSES[0] + turn + 1, to)]);
            from = to;
        }
        frames.push((turns, from));
        frames.dedup();
        frames
    }
}
