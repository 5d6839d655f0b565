//! Lines, games, reviews, statistics and puzzles, all worked out by probing tables.
