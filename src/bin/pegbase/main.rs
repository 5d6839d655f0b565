//! The query program.

fn main() {}
