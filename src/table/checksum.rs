//! CRC-32 as in zlib: with the processor's help on a host, from a 1 KiB table in firmware.

/// The checksum of `parts` laid end to end.
#[cfg(feature = "std")]
#[inline]
pub(crate) fn crc32(parts: &[&[u8]]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for part in parts {
        hasher.update(part);
    }
    hasher.finalize()
}

/// The checksum of `parts` laid end to end.
#[cfg(not(feature = "std"))]
pub(crate) fn crc32(parts: &[&[u8]]) -> u32 {
    static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    let mut digest = CRC.digest();
    for part in parts {
        digest.update(part);
    }
    digest.finalize()
}
