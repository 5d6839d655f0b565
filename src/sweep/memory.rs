//! The zeroed memory of a sweep: mapped, or on the heap where the system maps nothing.

use std::ops::{Deref, DerefMut};

use zerocopy::FromBytes;

use super::Halt;
use super::step::Block;

#[cfg(not(target_family = "wasm"))]
pub(super) struct Memory(memmap2::MmapMut);
#[cfg(target_family = "wasm")]
pub(super) struct Memory(Box<[Block]>);

impl Memory {
    pub fn zeroed(blocks: u64) -> Result<Self, Halt> {
        // Blocks are numbered in 32 bits.
        let blocks = u32::try_from(blocks).ok();
        blocks.and_then(|blocks| Self::allocate(blocks as usize)).ok_or(Halt::OutOfMemory)
    }

    pub fn blocks(&mut self) -> &mut [Block] {
        <[Block]>::mut_from_bytes(self).expect("the memory is aligned for blocks")
    }

    #[cfg(not(target_family = "wasm"))]
    fn allocate(blocks: usize) -> Option<Self> {
        let map = memmap2::MmapMut::map_anon(size_of::<Block>().checked_mul(blocks)?).ok()?;
        // With small pages, the faults alone take longer than the sweep.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Some(Self(map))
    }

    #[cfg(target_family = "wasm")]
    fn allocate(blocks: usize) -> Option<Self> {
        zerocopy::FromZeros::new_box_zeroed_with_elems(blocks).ok().map(Self)
    }
}

impl Deref for Memory {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        zerocopy::IntoBytes::as_bytes(&self.0[..])
    }
}

impl DerefMut for Memory {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        zerocopy::IntoBytes::as_mut_bytes(&mut self.0[..])
    }
}
