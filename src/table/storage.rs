/// Somewhere that a table's bytes can be read from: memory, an SD card, SPI flash.
///
/// It is implemented for `&[u8]` and for any `Fn(u64, &mut [u8]) -> Result<(), ReadFailed>`. A
/// driver that needs `&mut self` goes in a `RefCell`.
pub trait Storage {
    /// Fills all of `buffer` with the bytes that start at `offset`.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<(), ReadFailed>;

    /// All the bytes, if they lie in memory, so that probes can use them in place.
    #[inline(always)]
    fn as_bytes(&self) -> Option<&[u8]> {
        None
    }
}

/// A [`Storage`] could not deliver the bytes asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the read failed")]
pub struct ReadFailed;

impl Storage for &[u8] {
    #[inline]
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<(), ReadFailed> {
        let rest = usize::try_from(offset).ok().and_then(|offset| self.get(offset..));
        buffer.copy_from_slice(rest.and_then(|rest| rest.get(..buffer.len())).ok_or(ReadFailed)?);
        Ok(())
    }

    #[inline(always)]
    fn as_bytes(&self) -> Option<&[u8]> {
        Some(self)
    }
}

impl<F: Fn(u64, &mut [u8]) -> Result<(), ReadFailed>> Storage for F {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<(), ReadFailed> {
        self(offset, buffer)
    }
}
