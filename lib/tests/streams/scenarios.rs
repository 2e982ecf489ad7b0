//! The program that main.rs compiles and talks to.

use algo::{checker::*, prelude::*, print, println};

fn main() {
    match std::env::var("SCENARIO").unwrap().as_str() {
        "shapes" => {
            input! { n: usize, mut grid: [[char; 2]; n], from: [(Usize1, f64)], }
            grid.swap(0, 1);
            out!(grid);
            out!(from, read!([i8; read!(usize)]), yes_no(has_input()));
        }
        "echo" => {
            while has_input() {
                out!(read!(String), read!(i64));
            }
        }
        "mixed" => {
            print!("{} ", 1);
            out!(2);
            println!("{:.1}", 3.0);
            println!();
            without_the_import::print();
        }
        "exit" => {
            out!("kept");
            std::process::exit(7);
        }
        "threads" => {
            out!(read!(u8));
            let big = std::thread::Builder::new().stack_size(1 << 26);
            std::thread::scope(|scope| drop(big.spawn_scoped(scope, || out!(read!(u8)))));
            out!(read!(u8));
        }
        "checker" => check(|input, output, _| {
            let (bound, numbers) = (input.read::<u8>(), read!(from output, [u8]));
            ensure!(numbers[0] < bound, "too large");
        }),
        _ => unreachable!(),
    }
}

mod without_the_import {
    #[allow(deprecated)]
    pub fn print() {
        algo::out!(4);
        print!("5 ");
        algo::out!(6);
        println!("7");
    }
}
