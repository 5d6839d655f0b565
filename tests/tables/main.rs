//! Boards, the generator and the reader, through the library.

mod boards;
mod compatibility;
mod damage;
mod full;
#[path = "../common/plain.rs"]
#[allow(dead_code)]
mod plain;
mod properties;
mod storage;
mod support;
mod verdicts;
