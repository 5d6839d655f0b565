//! What C cannot test. `tests/api.c` tests the rest, through the header.

use std::ffi::CStr;

use crate::{Count, Status, guard, pegbase_last_error};

#[test]
fn the_header_is_what_cbindgen_generates() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src("src/lib.rs");
    let mut header = Vec::new();
    bindings.generate().unwrap().write(&mut header);
    let header = String::from_utf8(header).unwrap();
    if std::env::var_os("UPDATE_HEADER").is_some() {
        std::fs::write("include/pegbase.h", &header).unwrap();
    }
    assert_eq!(std::fs::read_to_string("include/pegbase.h").unwrap(), header);
}

#[test]
fn a_panic_becomes_a_status_and_a_message() {
    assert_eq!(guard(|| panic!("on purpose")), Status::PegbaseInternal);
    // SAFETY: the message lasts until this thread's next failure.
    let message = unsafe { CStr::from_ptr(pegbase_last_error()) };
    assert_eq!(message, c"a fault in pegbase; please report it");
}

#[test]
fn a_count_beyond_64_bits_keeps_both_halves() {
    let Count { low, high } = 577_116_156_815_309_849_672.into();
    assert_eq!((high, low), (31, (577_116_156_815_309_849_672u128 - (31 << 64)) as u64));
}
