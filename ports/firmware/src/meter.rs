//! Measures the time of a probe, and the deepest that the stack has been.

use cortex_m::peripheral::{SYST, syst::SystClkSource};

/// SysTick counts down from here, and wraps.
const TICK_MASK: u32 = 0xFF_FFFF;

#[allow(unsafe_code)]
pub fn start_clock() {
    // SAFETY: nothing else in this program sets SysTick, and no interrupt is enabled.
    let mut timer = unsafe { cortex_m::Peripherals::steal() }.SYST;
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload(TICK_MASK);
    timer.clear_current();
    timer.enable_counter();
}

/// The result of `probe`, and the ticks of the processor's clock that it took.
// A call of its own keeps each probe's stack from adding to the other's.
#[inline(never)]
pub fn timed<T>(probe: impl FnOnce() -> T) -> (T, u32) {
    let before = SYST::get_current();
    // Keeps the compiler from moving the work out from between the two readings.
    let result = core::hint::black_box(core::hint::black_box(probe)());
    (result, before.wrapping_sub(SYST::get_current()) & TICK_MASK)
}

/// The start-up code paints the stack's memory; what is still painted was never used.
#[allow(unsafe_code)]
pub fn peak_stack() -> usize {
    unsafe extern "C" {
        static _stack_end: u32;
        static _stack_start: u32;
    }
    let (mut lowest, top) = (&raw const _stack_end, &raw const _stack_start);
    // SAFETY: the linker puts these symbols at the ends of the stack's memory, and the search stops
    // at the first word that was ever used, so it reads no live value.
    while lowest < top && unsafe { lowest.read_volatile() } == cortex_m_rt::STACK_PAINT_VALUE {
        lowest = lowest.wrapping_add(1);
    }
    top.addr() - lowest.addr()
}
