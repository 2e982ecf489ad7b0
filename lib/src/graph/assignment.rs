//! The assignment problem, by shortest augmenting paths.

const FREE: usize = usize::MAX;

/// Gives each row its own column at the least total cost. Returns that cost and each row's
/// column, in O(rows² · columns).
///
/// ```
/// # use algo::prelude::*;
/// assert_eq!(assignment(&[vec![4, 1, 9], vec![5, 1, 3]]), (4, vec![1, 2]));
/// ```
///
/// # Panics
/// If the rows differ in length, or outnumber the columns.
#[track_caller]
pub fn assignment(costs: &[impl AsRef<[i64]>]) -> (i64, Vec<usize>) {
	let costs: Vec<&[i64]> = costs.iter().map(AsRef::as_ref).collect();
	let width = costs.first().map_or(0, |row| row.len());
	assert!(costs.iter().all(|row| row.len() == width), "the rows differ in length");
	assert!(costs.len() <= width, "{} rows cannot share {width} columns", costs.len());
	let (mut column_of, mut row_of) = (vec![FREE; costs.len()], vec![FREE; width]);
	let mut prices = vec![0; width];
	for start in 0..costs.len() {
		let (mut column, reached_from) = nearest_free_column(&costs, &row_of, &mut prices, start);
		while column != FREE {
			row_of[column] = reached_from[column];
			column = std::mem::replace(&mut column_of[reached_from[column]], column);
		}
	}
	(costs.iter().zip(&column_of).map(|(row, &column)| row[column]).sum(), column_of)
}

/// Dijkstra from the row `start`. Also returns the row from which each column was reached, and
/// lowers `prices` so that every row's column stays its cheapest.
fn nearest_free_column(
	costs: &[&[i64]],
	row_of: &[usize],
	prices: &mut [i64],
	start: usize,
) -> (usize, Vec<usize>) {
	let mut distances = vec![i64::MAX; prices.len()];
	let mut reached_from = vec![start; prices.len()];
	let mut columns: Vec<usize> = (0..prices.len()).collect();
	let (mut row, mut offset, mut settled) = (start, 0, 0);
	loop {
		let (mut nearest, mut least) = (settled, i64::MAX);
		for (index, &column) in columns.iter().enumerate().skip(settled) {
			let through = offset + costs[row][column] - prices[column];
			if through < distances[column] {
				(distances[column], reached_from[column]) = (through, row);
			}
			if distances[column] < least || distances[column] == least && row_of[column] == FREE {
				(nearest, least) = (index, distances[column]);
			}
		}
		columns.swap(settled, nearest);
		let column = columns[settled];
		if row_of[column] == FREE {
			for &passed in &columns[..settled] {
				prices[passed] -= least - distances[passed];
			}
			return (column, reached_from);
		}
		row = row_of[column];
		offset = least - (costs[row][column] - prices[column]);
		settled += 1;
	}
}
