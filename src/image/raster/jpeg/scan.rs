//! Follows one scan of a JPEG. In a whole file, its blocks and its bytes end together.

use super::huffman::{Bits, Table, Tables};
use crate::image::raster::{Error, Scrutiny, allowed_pixels};

/// The spare bytes that some cameras leave after a scan's last block.
const SPARE_BYTES: usize = 2;

pub struct Frame {
    pub size: (u32, u32),
    progressive: bool,
    channels: Vec<Channel>,
    /// The most blocks that a channel has across and down in one unit.
    finest: (usize, usize),
}

struct Channel {
    id: u8,
    /// Its blocks across and down in one unit.
    sampling: (usize, usize),
    scanned: bool,
    /// For each block of a progressive file, a bit for each coefficient that is not zero so far.
    nonzero: Vec<u64>,
}

/// One block of a unit.
#[derive(Clone, Copy)]
struct Block<'a> {
    dc: Option<&'a Table>,
    ac: Option<&'a Table>,
}

impl Frame {
    /// Reads the body of an SOF segment.
    pub fn read(body: &[u8], progressive: bool) -> Result<Self, Error> {
        let [bits, h1, h0, w1, w0, count, ref channels @ ..] = *body else {
            return Err(Error::Damaged);
        };
        let size = (
            u16::from_be_bytes([w1, w0]).into(),
            u16::from_be_bytes([h1, h0]).into(),
        );
        allowed_pixels(size)?;
        if bits != 8 || !matches!(count, 1 | 3 | 4) {
            return Err(Error::Rare);
        }
        let channel = |&[id, sampling, _]: &[u8; 3]| {
            let sampling = (usize::from(sampling >> 4), usize::from(sampling & 15));
            matches!(sampling, (1..=4, 1..=4)).then_some(Channel {
                id,
                sampling,
                scanned: false,
                nonzero: Vec::new(),
            })
        };
        let channels: Option<Vec<_>> = channels.as_chunks().0.iter().map(channel).collect();
        let channels = channels
            .filter(|channels| channels.len() == usize::from(count))
            .ok_or(Error::Damaged)?;
        let finest = channels.iter().fold((1, 1), |most, c| {
            (c.sampling.0.max(most.0), c.sampling.1.max(most.1))
        });
        Ok(Self {
            size,
            progressive,
            channels,
            finest,
        })
    }

    pub fn channels(&self) -> usize {
        self.channels.len()
    }

    /// Whether every channel has been in a scan.
    pub fn is_complete(&self) -> bool {
        self.channels.iter().all(|channel| channel.scanned)
    }

    /// Whether the channels are sampled in one of the ways that every decoder knows.
    pub fn is_common(&self) -> bool {
        matches!(self.finest, (1..=2, 1..=2))
            && self
                .channels
                .iter()
                .skip(1)
                .all(|channel| channel.sampling == (1, 1))
    }

    pub fn samples(&self) -> u64 {
        self.channels
            .iter()
            .map(|channel| self.blocks(channel.sampling) as u64 * 64)
            .sum()
    }

    /// The blocks of a channel with this sampling. With `(1, 1)`, that is also the units.
    fn blocks(&self, (across, down): (usize, usize)) -> usize {
        (self.size.0 as usize * across).div_ceil(8 * self.finest.0)
            * (self.size.1 as usize * down).div_ceil(8 * self.finest.1)
    }

    /// Follows the scan with this SOS `header` through `data`, and gives its length in bytes.
    pub fn scan(
        &mut self,
        header: &[u8],
        tables: &Tables,
        restart: usize,
        data: &[u8],
        scrutiny: Scrutiny,
    ) -> Result<usize, Error> {
        let [count, ref members @ .., first, last, refining] = *header else {
            return Err(Error::Damaged);
        };
        let (mut unit, mut lone) = (Vec::new(), 0);
        for &[id, numbers] in members.as_chunks().0 {
            lone = self
                .channels
                .iter()
                .position(|channel| channel.id == id)
                .ok_or(Error::Damaged)?;
            let channel = &mut self.channels[lone];
            channel.scanned |= first == 0 || !self.progressive;
            let block = Block {
                dc: tables.get(0, numbers >> 4),
                ac: tables.get(1, numbers & 15),
            };
            let blocks = if count == 1 {
                1
            } else {
                channel.sampling.0 * channel.sampling.1
            };
            unit.extend(std::iter::repeat_n(block, blocks));
        }
        if members.len() != usize::from(count) * 2 || !(1..=10).contains(&unit.len()) {
            return Err(Error::Damaged);
        }
        let units = self.blocks(if count == 1 {
            self.channels[lone].sampling
        } else {
            (1, 1)
        });
        let scan = Scan {
            data,
            units,
            restart,
            scrutiny,
        };
        let refining = refining >> 4 != 0;
        match first {
            _ if !self.progressive => scan.follow(|bits, _| {
                unit.iter().try_for_each(|block| {
                    bits.skip_dc(block.dc?)?;
                    bits.skip_ac(block.ac?)
                })
            }),
            0 if refining => scan.follow(|bits, _| {
                bits.take(unit.len() as u8);
                Some(())
            }),
            0 => scan.follow(|bits, _| unit.iter().try_for_each(|block| bits.skip_dc(block.dc?))),
            _ if count == 1 && first <= last && last < 64 => {
                let table = unit[0].ac.ok_or(Error::Damaged)?;
                let mut band = Band {
                    table,
                    first: first.into(),
                    last: last.into(),
                    empty_blocks: 0,
                };
                let nonzero = &mut self.channels[lone].nonzero;
                nonzero.resize(units, 0);
                scan.follow(|bits, block| match refining {
                    true => band.refine(bits, nonzero.get_mut(block)?),
                    false => band.start(bits, nonzero.get_mut(block)?),
                })
            }
            _ => Err(Error::Damaged),
        }
    }
}

struct Scan<'a> {
    data: &'a [u8],
    units: usize,
    restart: usize,
    scrutiny: Scrutiny,
}

impl Scan<'_> {
    /// Steps over each unit with `skip`, and gives the place of the marker after the last.
    fn follow(
        &self,
        mut skip: impl FnMut(&mut Bits<'_>, usize) -> Option<()>,
    ) -> Result<usize, Error> {
        let interval = if self.restart == 0 {
            self.units
        } else {
            self.restart
        };
        let (mut at, mut bytes) = (0, Vec::new());
        for (number, start) in (0..self.units).step_by(interval).enumerate() {
            if number > 0 {
                while self.data.get(at + 1) == Some(&0xff) {
                    at += 1;
                }
                if self.data.get(at + 1) != Some(&(0xd0 + ((number - 1) % 8) as u8)) {
                    return Err(Error::Damaged);
                }
                at += 2;
            }
            let is_read = self.scrutiny == Scrutiny::Full;
            bytes.clear();
            let keep = |piece: &[u8]| bytes.extend_from_slice(if is_read { piece } else { &[] });
            at = self.unstuff(at, keep).ok_or(Error::CutShort)?;
            if !is_read {
                continue;
            }
            let length = bytes.len();
            bytes.extend([0; 8]);
            let mut bits = Bits::new(&bytes);
            for unit in start..self.units.min(start + interval) {
                skip(&mut bits, unit)
                    .filter(|()| bits.bytes_read() <= length)
                    .ok_or(Error::Damaged)?;
            }
            let spare = &bytes[bits.bytes_read()..length];
            if spare.len() > SPARE_BYTES && spare.iter().any(|&byte| byte != 0) {
                return Err(Error::Damaged);
            }
        }
        Ok(at)
    }

    /// Hands over the bytes up to the next marker, without the zero after each 0xff, and gives
    /// its place.
    fn unstuff(&self, start: usize, mut take: impl FnMut(&[u8])) -> Option<usize> {
        let (rest, mut taken) = (self.data.get(start..)?, 0);
        for at in memchr::memchr_iter(0xff, rest) {
            if *rest.get(at + 1)? != 0 {
                take(&rest[taken..at]);
                return Some(start + at);
            }
            take(&rest[taken..=at]);
            taken = at + 2;
        }
        None
    }
}

/// The coefficients that one scan of a progressive file adds to each block.
struct Band<'a> {
    table: &'a Table,
    first: u32,
    last: u32,
    /// How many more blocks get no new coefficient.
    empty_blocks: u32,
}

impl Band<'_> {
    fn start(&mut self, bits: &mut Bits<'_>, nonzero: &mut u64) -> Option<()> {
        let mut index = self.first;
        while index <= self.last
            && let Some((zeros, size)) = self.next(bits)?
        {
            index += zeros;
            if index > self.last {
                return None;
            }
            bits.take(size);
            *nonzero |= u64::from(size != 0) << index;
            index += 1;
        }
        self.empty_blocks = self.empty_blocks.saturating_sub(1);
        Some(())
    }

    fn refine(&mut self, bits: &mut Bits<'_>, nonzero: &mut u64) -> Option<()> {
        // Each coefficient that is already there takes one bit as the scan passes it.
        let pass = |bits: &mut Bits<'_>, passed: u64| {
            bits.take((passed as u32).count_ones() as u8);
            bits.take((passed >> 32).count_ones() as u8);
        };
        let mut ahead = (u64::MAX << self.first) & (u64::MAX >> (63 - self.last));
        while ahead != 0
            && let Some((zeros, size)) = self.next(bits)?
        {
            let free = (0..zeros).fold(ahead & !*nonzero, |free, _| free & free.wrapping_sub(1));
            if free == 0 || size > 1 {
                return None;
            }
            let reached = free ^ (free - 1);
            bits.take(size);
            pass(bits, *nonzero & ahead & reached);
            *nonzero |= u64::from(size) << free.trailing_zeros();
            ahead &= !reached;
        }
        if self.empty_blocks > 0 {
            pass(bits, *nonzero & ahead);
            self.empty_blocks -= 1;
        }
        Some(())
    }

    /// The zeros before the next coefficient and its size in bits, unless the block has no more.
    fn next(&mut self, bits: &mut Bits<'_>) -> Option<Option<(u32, u8)>> {
        if self.empty_blocks > 0 {
            return Some(None);
        }
        let symbol = bits.symbol(self.table)?;
        let (zeros, size) = (symbol >> 4, symbol & 15);
        if size == 0 && zeros < 15 {
            self.empty_blocks = (1 << zeros) + bits.take(zeros);
            return Some(None);
        }
        Some(Some((zeros.into(), size)))
    }
}
