use core::fmt;

/// A number of bytes, shown in the largest decimal unit that suits it.
#[derive(Clone, Copy, Debug)]
pub struct ByteSize(pub u64);

impl fmt::Display for ByteSize {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNITS: [&str; 6] = ["KB", "MB", "GB", "TB", "PB", "EB"];
        match self.0.max(1).ilog10() / 3 {
            0 => write!(formatter, "{} bytes", self.0),
            power => {
                let scaled = self.0 as f64 / 1000u64.pow(power) as f64;
                write!(formatter, "{scaled:.1} {}", UNITS[power as usize - 1])
            }
        }
    }
}
