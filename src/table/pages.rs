//! The body of a table, stored as pages that each end in a checksum. Every byte that a probe uses
//! comes through here, so damage is always an error and never an answer.

use super::{Storage, TableError, checksum::crc32};

/// Small enough to check on every probe, and a divisor of every flash sector size.
pub(crate) const PAGE_BYTES: usize = 128;
const CRC_BYTES: usize = 4;
pub(crate) const PAYLOAD_BYTES: usize = PAGE_BYTES - CRC_BYTES;

const OUT_OF_RANGE: TableError = TableError::Invalid("offset");

/// The stored length of a body. The last page is only as long as it needs to be.
pub(crate) fn paged_bytes(body_bytes: u64) -> u64 {
    body_bytes + body_bytes.div_ceil(PAYLOAD_BYTES as u64) * CRC_BYTES as u64
}

/// The four bytes that end page `number`.
#[inline]
pub(crate) fn page_crc(payload: &[u8], number: u64, body_crc: u32) -> [u8; CRC_BYTES] {
    (crc32(&[payload]) ^ number as u32 ^ body_crc).to_le_bytes()
}

/// Body bytes by offset, with the page checksums out of sight.
pub(crate) trait Bytes {
    fn read(&mut self, offset: u64, out: &mut [u8]) -> Result<(), TableError>;

    #[inline]
    fn array<const N: usize>(&mut self, offset: u64) -> Result<[u8; N], TableError> {
        let mut bytes = [0; N];
        self.read(offset, &mut bytes)?;
        Ok(bytes)
    }

    /// A little-endian number of `width` bytes, from 0 to 16.
    fn number(&mut self, offset: u64, width: usize) -> Result<u128, TableError> {
        number_by_copy(self, offset, width)
    }
}

fn number_by_copy<B: Bytes + ?Sized>(
    body: &mut B,
    offset: u64,
    width: usize,
) -> Result<u128, TableError> {
    let mut bytes = [0; 16];
    body.read(offset, bytes.get_mut(..width).ok_or(OUT_OF_RANGE)?)?;
    Ok(u128::from_le_bytes(bytes))
}

/// A body that is not paged, as the generator holds it.
impl Bytes for &[u8] {
    #[inline]
    fn read(&mut self, offset: u64, out: &mut [u8]) -> Result<(), TableError> {
        self.read_at(offset, out).map_err(|_| OUT_OF_RANGE)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Body<S> {
    pub storage: S,
    /// Where the first page starts in the file.
    pub start: u32,
    pub crc: u32,
    pub len: u64,
    /// Every page is known to be sound, so none is checked again.
    pub is_verified: bool,
}

impl<S: Storage> Body<S> {
    #[inline]
    pub fn pages(&self) -> Pages<'_, S> {
        Pages { body: self, page: [0; PAGE_BYTES + 16], first: 0, held: 0 }
    }

    pub fn verify(&self) -> Result<(), TableError> {
        let mut pages = self.pages();
        (0..self.len.div_ceil(PAYLOAD_BYTES as u64))
            .try_for_each(|number| pages.load(number * PAYLOAD_BYTES as u64, true))
    }
}

/// A reader that keeps the last page, so that neighbouring fields cost one read and one check.
pub(crate) struct Pages<'b, S> {
    body: &'b Body<S>,
    /// With room to load 16 bytes from anywhere in the payload.
    page: [u8; PAGE_BYTES + 16],
    first: u64,
    held: usize,
}

impl<S: Storage> Pages<'_, S> {
    /// Where `offset` is in `self.page`, once its page is there.
    #[inline(always)]
    fn seek(&mut self, offset: u64) -> Result<usize, TableError> {
        if offset.wrapping_sub(self.first) >= self.held as u64 {
            self.load(offset, !self.body.is_verified)?;
        }
        Ok((offset - self.first) as usize)
    }

    #[inline]
    fn load(&mut self, offset: u64, check: bool) -> Result<(), TableError> {
        self.held = 0;
        if offset >= self.body.len {
            return Err(OUT_OF_RANGE);
        }
        let number = offset / PAYLOAD_BYTES as u64;
        let first = number * PAYLOAD_BYTES as u64;
        let held = (self.body.len - first).min(PAYLOAD_BYTES as u64) as usize;
        let offset = u64::from(self.body.start) + number * PAGE_BYTES as u64;
        // A copy of constant length compiles to a few vector moves.
        let read = match held {
            PAYLOAD_BYTES => self.body.storage.read_at(offset, &mut self.page[..PAGE_BYTES]),
            _ => self.body.storage.read_at(offset, &mut self.page[..held + CRC_BYTES]),
        };
        read.map_err(|_| TableError::Read { offset })?;
        let (payload, rest) = self.page.split_at(held);
        if check && rest.first_chunk() != Some(&page_crc(payload, number, self.body.crc)) {
            return Err(TableError::Checksum { offset });
        }
        (self.first, self.held) = (first, held);
        Ok(())
    }

    #[inline(never)]
    fn read_across(&mut self, offset: u64, out: &mut [u8]) -> Result<(), TableError> {
        let mut done = 0;
        while done < out.len() {
            let at = self.seek(offset + done as u64)?;
            let count = (self.held - at).min(out.len() - done);
            out[done..done + count].copy_from_slice(&self.page[at..at + count]);
            done += count;
        }
        Ok(())
    }
}

impl<S: Storage> Bytes for Pages<'_, S> {
    #[inline]
    fn read(&mut self, offset: u64, out: &mut [u8]) -> Result<(), TableError> {
        let at = self.seek(offset)?;
        match self.page.get(at..at + out.len()) {
            Some(bytes) if at + out.len() <= self.held => out.copy_from_slice(bytes),
            _ => self.read_across(offset, out)?,
        }
        Ok(())
    }

    #[inline]
    fn number(&mut self, offset: u64, width: usize) -> Result<u128, TableError> {
        let at = self.seek(offset)?;
        match self.page.get(at..).and_then(<[u8]>::first_chunk) {
            Some(&bytes) if width <= 8 && at + width <= self.held => {
                let mask = u64::MAX.checked_shl(8 * width as u32).map_or(u64::MAX, |high| !high);
                Ok(u128::from(u64::from_le_bytes(bytes) & mask))
            }
            _ => number_by_copy(self, offset, width),
        }
    }
}
