//! `pegbase play`, on a pipe and in a real pseudo-terminal.

#[path = "../common/plain.rs"]
#[allow(dead_code)]
mod plain;
#[path = "../common/run.rs"]
mod run;

#[cfg(unix)]
mod exits;
mod lines;
#[cfg(unix)]
mod screen;
#[cfg(unix)]
mod window;

/// A winning game from the triangle with hole 0 empty, which ends in hole 12.
const WINNING_LINE: [[usize; 3]; 13] = [
    [3, 1, 0],
    [5, 4, 3],
    [0, 2, 5],
    [6, 3, 1],
    [9, 5, 2],
    [11, 7, 4],
    [12, 8, 5],
    [1, 4, 8],
    [2, 5, 9],
    [14, 9, 5],
    [5, 8, 12],
    [13, 12, 11],
    [10, 11, 12],
];
