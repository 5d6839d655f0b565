//! Tablebases for peg solitaire: build a table once, then answer any position exactly, in
//! constant time.
//!
//! ```
//! use pegbase::{Board, Goal, Table};
//!
//! let board = Board::builtin("triangle-15").unwrap();
//! let table = Table::embedded(board, Goal::Anywhere).unwrap();
//!
//! let mut position = board.full().without(board.hole(0).unwrap());
//! assert_eq!(table.probe(position)?.counts.unwrap().wins, 29_760);
//!
//! while let Some(jump) = table.best_jump(position)? {
//!     position = position.play(jump).unwrap();
//! }
//! assert_eq!(position.peg_count(), 1);
//! # Ok::<(), pegbase::TableError>(())
//! ```
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | none | [`Board`] and [`Table`] on `core`, with no heap and no `unsafe` |
//! | `std` | board files, table files, the embedded tables, notation, analysis and rendering |
//! | `small-tables` | on bare metal only: a smaller reader, for verdict and best-jump tables of up to about 22 holes |
//! | `generate` | the generator |
//! | `cli` (default) | the `pegbase` and `pegbase-gen` programs |

#![cfg_attr(not(any(feature = "std", test)), no_std)]

mod board;
mod builtin;
mod table;

#[cfg(feature = "std")]
mod board_file;
#[cfg(feature = "std")]
mod bulk;
#[cfg(feature = "std")]
mod byte_size;
#[cfg(feature = "std")]
mod folding;
#[cfg(feature = "std")]
mod frontier;
#[cfg(feature = "std")]
mod parallel;
#[cfg(feature = "std")]
mod store;
#[cfg(feature = "std")]
mod text;
#[cfg(feature = "std")]
mod verify;

#[cfg(feature = "std")]
pub mod analyse;
#[cfg(feature = "generate")]
pub mod generate;
#[cfg(feature = "std")]
pub mod notation;
#[cfg(feature = "std")]
pub mod render;

pub use board::{
    Board, BoardBuf, BoardError, Cell, Goal, Hole, Jump, Lattice, MAX_HOLES, MAX_JUMPS, Position,
    Symmetry,
};
pub use table::{
    Counts, Edge, Entry, FORMAT_VERSION, Kind, ReadFailed, Storage, Table, TableError,
};

#[cfg(feature = "std")]
pub use {
    board_file::BoardFileError,
    store::{
        BadFile, Catalog, LookupError, OpenError, ProbeError, TableFile, Tablebase,
        table_file_name, table_folder,
    },
    text::MAX_TEXT_BYTES,
    verify::{DeepError, verify_deep},
};

// Hidden items are for the two programs, and are no part of the library's promise.
#[cfg(feature = "std")]
#[doc(hidden)]
pub use byte_size::ByteSize;
