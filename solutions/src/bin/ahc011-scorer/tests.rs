use crate::picture::page;
use crate::puzzle::board::Board;
use crate::puzzle::generator::{generate, random_tree};
use crate::puzzle::grid::Grid;
use crate::puzzle::score::judge;

fn complete(side: usize) -> Board {
    random_tree(Grid { side }, |_| 0)
}

fn small(rows: &str) -> Result<Board, String> {
    Board::parse(&format!("6 432 {rows}"))
}

fn score(board: &Board, output: &str) -> Result<u64, String> {
    judge(board, output).score
}

#[test]
fn a_complete_tree_loses_points_for_each_move() {
    assert_eq!(score(&complete(6), ""), Ok(1_000_000));
    assert_eq!(score(&complete(6), " UD\r\n"), Ok(997_685));
    assert_eq!(score(&complete(6), &"UD".repeat(216)), Ok(500_000));
}

#[test]
fn a_half_rounds_up() {
    assert_eq!(score(&complete(8), &"LR".repeat(8)), Ok(992_188));
}

#[test]
fn an_incomplete_board_scores_its_largest_tree() {
    assert_eq!(score(&generate(0), ""), Ok(71_429));
    let lone_tiles = small("111111 111111 111111 111111 111111 111110").unwrap();
    assert_eq!(score(&lone_tiles, "UU"), Ok(14_286));
}

#[test]
fn a_component_with_a_cycle_is_worth_nothing() {
    let ring_with_tail = small("cd5551 632222 451222 222222 222222 222220").unwrap();
    assert_eq!(judge(&ring_with_tail, "").tree, [12, 13, 14]);
    let one_mesh = small("ffffff ffffff ffffff ffffff ffffff fffff0").unwrap();
    assert_eq!(score(&one_mesh, ""), Ok(0));
}

#[test]
fn faults_get_the_official_messages() {
    let overlong = "UD".repeat(217);
    for (output, message) in [
        ("UDD", "illegal move: D (turn 2)"),
        ("LRR", "illegal move: R (turn 2)"),
        ("Ud", "illegal move: d (turn 1)"),
        ("U D", "illegal move:   (turn 1)"),
        ("U\nD", "illegal move: \n (turn 1)"),
        (&overlong, "too many moves"),
        (&format!("{overlong}é"), "illegal move: é (turn 434)"),
    ] {
        assert_eq!(score(&complete(6), output), Err(message.to_owned()));
    }
}

#[test]
fn a_bad_input_is_explained() {
    let five_rows = "111111 ".repeat(5);
    for (result, fault) in [
        (Board::parse("UDLR"), "it must start with N, from 6 to 10"),
        (Board::parse("6 431"), "T must be 432 for N = 6"),
        (small("111111 11g111"), "row 2 must be 6 hex digits"),
        (small(&five_rows), "row 6 must be 6 hex digits"),
        (small(&format!("{five_rows}001111")), "it must have one 0, not 2"),
        (small(&five_rows.repeat(2)), "it has more than 6 rows"),
    ] {
        assert_eq!(result, Err(fault.to_owned()));
    }
}

#[test]
fn the_picture_moves_the_gap_and_the_tiles_that_slide() {
    let board = complete(6);
    let page = page(&board, &judge(&board, "UL"));
    assert_eq!(page.matches("<animateMotion").count(), 3);
    assert!(page.contains(r#"keyTimes="0;.2400;.2600;.2800;1" values="1,1;1,1;1,0;0,0;0,0""#));
}

#[test]
fn the_picture_shows_a_fault_as_text() {
    let board = complete(6);
    assert!(page(&board, &judge(&board, "<b>")).contains("illegal move: &lt; (turn 0)"));
}

#[test]
fn the_picture_of_an_endless_output_stays_small() {
    let board = complete(10);
    assert!(page(&board, &judge(&board, &"UD".repeat(50_000))).len() < 64_000);
}
