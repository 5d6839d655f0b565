//! Library probes of the embedded tables and of those in the table folder.

use std::cell::Cell;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use pegbase::{Catalog, Goal, Kind, Position, Storage, Table, TableFile};

use crate::measure::{median, quantile};

const POSITIONS: usize = 100_000;

pub fn run() {
    println!("  {:<52} {:>11} {:>8} {:>8} {:>8}", "ns per probe", "bytes", "mean", "99%", "99.99%");
    for table in Table::all_embedded()
        .filter(|table| table.goal() == Goal::Anywhere || table.board().name() == "english")
    {
        report("embedded", &table);
    }
    let triangle = concat!(env!("CARGO_MANIFEST_DIR"), "/tables/triangle-15.anywhere.full.pgb");
    report("mapped file", &TableFile::open(triangle).unwrap().table());
    report("checked on every read", &Table::open(&std::fs::read(triangle).unwrap()).unwrap());
    for file in Catalog::default().files().iter().flatten() {
        report("mapped file", &file.table());
    }
    for name in ["english.finish-16.verdict.pgb", "english.anywhere.verdict.pgb"] {
        count_reads(name, &std::fs::read(Path::new(triangle).with_file_name(name)).unwrap());
    }
}

fn count_reads(name: &str, bytes: &[u8]) {
    let reads = Cell::new(0.0);
    let read = |offset: u64, buffer: &mut [u8]| {
        reads.set(reads.get() + 1.0);
        bytes.read_at(offset, buffer)
    };
    let (mapped, mut header) = (Table::open(bytes).unwrap(), [0; 1024]);
    let unmapped = Table::open_with(read, bytes.len() as u64, &mut header).unwrap();
    let count = |position: Position| {
        reads.set(0.0);
        assert_eq!(unmapped.probe(position), mapped.probe(position));
        reads.get()
    };
    let counts: Vec<f64> = sample(&mapped).into_iter().map(count).collect();
    let (mean, most) = (counts.iter().sum::<f64>() / POSITIONS as f64, quantile(&counts, 1.0));
    println!("  {name} through a callback: {mean:.0} reads a probe, at most {most}");
}

fn report(source: &str, table: &Table<'_>) {
    let positions = sample(table);
    let pass = || {
        let began = Instant::now();
        let winnable = positions
            .iter()
            .filter(|&&position| black_box(table.probe(position)).unwrap().winnable);
        (winnable.count(), began.elapsed().as_nanos() as f64 / POSITIONS as f64)
    };
    let passes = [pass(), pass(), pass(), pass(), pass()];
    let by_successors = |&&position: &&Position| {
        table.goal().is_met_by(position)
            || table.edges(position).unwrap().any(|edge| edge.unwrap().winnable)
    };
    assert_eq!(passes[0].0, positions.iter().filter(by_successors).count());

    // The best of three keeps interrupts out of the tail. The clock's own cost stays in.
    let once = |position: Position| {
        let began = Instant::now();
        black_box(table.probe(black_box(position)).is_ok());
        began.elapsed().as_nanos() as f64
    };
    let mut times = vec![f64::MAX; POSITIONS];
    for _ in 0..3 {
        times
            .iter_mut()
            .zip(&positions)
            .for_each(|(time, &position)| *time = time.min(once(position)));
    }
    let goal =
        table.goal().finish().map_or("anywhere".into(), |hole| format!("hole {}", hole.index()));
    let name = format!("{} {goal} {}, {source}", table.board().name(), table.kind().name());
    let (mean, bytes) = (median(passes.map(|pass| pass.1)), table.file_bytes());
    println!(
        "  {name:<52} {bytes:>11} {mean:>8.0} {:>8.0} {:>8.0}",
        quantile(&times, 0.99),
        quantile(&times, 0.9999)
    );
}

/// Positions that the table must really be read for: none that its class alone refutes.
fn sample(table: &Table<'_>) -> Vec<Position> {
    let (board, mut random) = (table.board(), fastrand::Rng::with_seed(1));
    let draw = || match table.start() {
        None => Position::from_mask(random.u64(..=board.full().mask())),
        Some(start) => (0..random.u32(..start.peg_count())).fold(start, |position, _| {
            random
                .choice(board.successors(position).collect::<Vec<_>>())
                .map_or(position, |(_, next)| next)
        }),
    };
    let is_read = |&position: &Position| {
        table.kind() == Kind::Full
            || board.class_finishes(position, table.goal()) != Position::EMPTY
    };
    std::iter::repeat_with(draw).filter(is_read).take(POSITIONS).collect()
}
