//! JPEG's Huffman codes, and a reader of bits that steps over them.

use std::cell::RefCell;
use std::rc::Rc;

/// The bits that one look into a table takes in.
const LOOK: u32 = 12;
/// Added to a stride's coefficients when its last code ends the block.
const ENDS_BLOCK: u8 = 128;
/// The most table definitions in a file: a few for each scan.
const DEFINITIONS: usize = 800;

/// The tables in force, by class (0 for DC, 1 for AC) and number.
#[derive(Default)]
pub struct Tables {
    slots: [[Option<Rc<Table>>; 4]; 2],
    defined: usize,
}

pub struct Table {
    /// How many codes there are of each of the 16 lengths, then their symbols.
    definition: Vec<u8>,
    /// The length and symbol of the code that these bits start with; length 0 if it is longer.
    codes: [(u8, u8); 1 << LOOK],
    /// The bits and the coefficients of all the AC codes that start within these bits.
    strides: [(u8, u8); 1 << LOOK],
    /// The first code that is longer than a look, and its symbol's place in the definition.
    first_long: (usize, usize),
}

thread_local! {
    /// Most files use the same four tables.
    static RECENT: RefCell<Vec<Rc<Table>>> = const { RefCell::new(Vec::new()) };
}

impl Tables {
    /// Reads the body of a DHT segment.
    pub fn define(&mut self, mut body: &[u8]) -> Option<()> {
        while let Some((&name, rest)) = body.split_first() {
            let symbols: usize = rest
                .get(..16)?
                .iter()
                .map(|&count| usize::from(count))
                .sum();
            let (definition, rest) = rest.split_at_checked(16 + symbols)?;
            let slot = self
                .slots
                .get_mut(usize::from(name >> 4))?
                .get_mut(usize::from(name & 15))?;
            *slot = Some(Table::shared(definition).filter(|_| self.defined < DEFINITIONS)?);
            self.defined += 1;
            body = rest;
        }
        Some(())
    }

    pub fn get(&self, class: usize, number: u8) -> Option<&Table> {
        self.slots.get(class)?.get(usize::from(number))?.as_deref()
    }
}

impl Table {
    fn shared(definition: &[u8]) -> Option<Rc<Self>> {
        RECENT.with_borrow_mut(|recent| {
            if let Some(table) = recent.iter().find(|table| table.definition == definition) {
                return Some(table.clone());
            }
            let table = Rc::new(Self::new(definition)?);
            recent.truncate(7);
            recent.insert(0, table.clone());
            Some(table)
        })
    }

    fn new(definition: &[u8]) -> Option<Self> {
        let (counts, symbols) = definition.split_at_checked(16)?;
        let lengths = (1..=LOOK as u8)
            .zip(counts)
            .flat_map(|(length, &count)| std::iter::repeat_n(length, count.into()));
        let short_codes = lengths.clone().count();
        let mut codes = [(0, 0); 1 << LOOK];
        let mut next = 0;
        for (length, &symbol) in lengths.zip(symbols) {
            let end = next + (1 << (LOOK - u32::from(length)));
            codes.get_mut(next..end)?.fill((length, symbol));
            next = end;
        }
        let strides = std::array::from_fn(|bits| stride(&codes, bits));
        Some(Self {
            definition: definition.to_vec(),
            codes,
            strides,
            first_long: (next << 1, 16 + short_codes),
        })
    }

    #[cold]
    fn long_code(&self, bits: u64) -> Option<(u8, u8)> {
        let (mut first, mut index) = self.first_long;
        for (length, &count) in (LOOK as u8 + 1..=16).zip(self.definition.get(LOOK as usize..)?) {
            let place = ((bits >> (64 - length)) as usize).checked_sub(first)?;
            if place < count.into() {
                return Some((length, *self.definition.get(index + place)?));
            }
            first = (first + usize::from(count)) << 1;
            index += usize::from(count);
        }
        None
    }
}

/// How far the codes in `bits` reach. With no whole code there, it is past any block's end.
fn stride(codes: &[(u8, u8); 1 << LOOK], bits: usize) -> (u8, u8) {
    let (mut used, mut coefficients) = (0, 0);
    while used < LOOK as u8 && coefficients < 48 {
        let (length, symbol) = codes[(bits << used) % codes.len()];
        if length == 0 || used + length > LOOK as u8 {
            break;
        }
        if symbol == 0 {
            return (used + length, coefficients + ENDS_BLOCK);
        }
        used += length + (symbol & 15);
        coefficients += (symbol >> 4) + 1;
    }
    (used, if used == 0 { 64 } else { coefficients })
}

/// Reads bits from the highest down. Past the end of its bytes it gives zeros.
pub struct Bits<'a> {
    bytes: &'a [u8],
    next: usize,
    held: u64,
    count: u32,
}

impl<'a> Bits<'a> {
    /// `bytes` must end in eight bytes of padding.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self {
            bytes,
            next: 0,
            held: 0,
            count: 0,
        }
    }

    /// How many bytes have been read, wholly or in part.
    pub fn bytes_read(&self) -> usize {
        self.next - self.count as usize / 8
    }

    /// Holds at least 56 bits afterwards.
    #[inline(always)]
    fn fill(&mut self) {
        let eight = self.bytes.get(self.next..).and_then(<[u8]>::first_chunk);
        self.held |= eight.map_or(0, |eight| u64::from_be_bytes(*eight)) >> self.count;
        self.next += (63 - self.count as usize) / 8;
        self.count |= 56;
    }

    #[inline(always)]
    fn drop(&mut self, count: u8) {
        self.held <<= count;
        self.count -= u32::from(count);
    }

    /// The number in the next `count` bits, which is at most 32.
    pub fn take(&mut self, count: u8) -> u32 {
        self.fill();
        let number = (self.held >> 32) >> (32 - count);
        self.drop(count);
        number as u32
    }

    /// The next symbol. At least 40 bits are still held afterwards.
    #[inline(always)]
    pub fn symbol(&mut self, table: &Table) -> Option<u8> {
        self.fill();
        let (length, symbol) = match table.codes[(self.held >> (64 - LOOK)) as usize] {
            (0, _) => table.long_code(self.held)?,
            code => code,
        };
        self.drop(length);
        Some(symbol)
    }

    /// Steps over a block's first coefficient.
    #[inline(always)]
    pub fn skip_dc(&mut self, table: &Table) -> Option<()> {
        let size = self.symbol(table).filter(|&size| size <= 11)?;
        self.drop(size);
        Some(())
    }

    /// Steps over the other 63, several codes at a time.
    #[inline(always)]
    pub fn skip_ac(&mut self, table: &Table) -> Option<()> {
        let mut index = 1;
        loop {
            // Enough bits are held to look before filling, so the two can overlap.
            let (bits, coefficients) = table.strides[(self.held >> (64 - LOOK)) as usize];
            self.fill();
            let next = index + coefficients;
            if next < 64 {
                self.drop(bits);
                index = next;
            } else if (ENDS_BLOCK..ENDS_BLOCK + 64).contains(&next) {
                self.drop(bits);
                return Some(());
            } else {
                let symbol = self.symbol(table)?;
                self.drop(symbol & 15);
                index += (symbol >> 4) + 1;
                if symbol == 0 || index >= 64 {
                    return (index <= 64).then_some(());
                }
            }
        }
    }
}
