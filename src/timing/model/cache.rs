//! A cache of lines of four sectors. The line that has been unused the longest makes way.

use super::footprint::LINE_BYTES;

const WAYS: usize = 4;
/// Sets are made as they are first used, so that a small launch takes little memory.
const SETS_PER_PAGE: usize = 64;
/// So many neighbouring lines go to neighbouring sets, which is kind to our own caches.
const NEIGHBOURS: u64 = 16;
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone, Copy, Default)]
pub struct Held {
    tag: u32,
    /// Counted from 1. Each launch finds the cache empty.
    launch: u32,
    /// The cycle at which its latest sectors arrive.
    pub arrival: f32,
    pub sectors: u8,
    pub written: u8,
}

type Page = Box<[[Held; WAYS]; SETS_PER_PAGE]>;

#[derive(Default)]
pub struct Cache {
    pages: Vec<Option<Page>>,
    sets: u64,
    launch: u32,
    /// Written sectors that have made way for others.
    pub written_back: u32,
}

impl Cache {
    pub fn empty(&mut self, bytes: u32) {
        self.launch += 1;
        self.sets = (u64::from(bytes) / LINE_BYTES / WAYS as u64).max(NEIGHBOURS);
        let pages = (self.sets as usize).div_ceil(SETS_PER_PAGE);
        if pages > self.pages.len() {
            self.pages.resize(pages, None);
        }
    }

    /// Its place, which holds no sectors if the line was absent.
    #[inline]
    pub fn line(&mut self, number: u64) -> &mut Held {
        let hash = (number / NEIGHBOURS).wrapping_mul(GOLDEN_RATIO);
        let tag = (number.wrapping_mul(GOLDEN_RATIO) >> 32) as u32;
        let mut index = ((hash >> 32) * self.sets >> 32) + number % NEIGHBOURS;
        if index >= self.sets {
            index -= self.sets;
        }
        let page = &mut self.pages[index as usize / SETS_PER_PAGE];
        let page = page.get_or_insert_with(|| Box::new([Default::default(); SETS_PER_PAGE]));
        let set = &mut page[index as usize % SETS_PER_PAGE];
        let launch = self.launch;
        let is_it = |held: &Held| held.tag == tag && held.launch == launch;
        let way = set.iter().position(is_it).unwrap_or_else(|| {
            let oldest = &mut set[WAYS - 1];
            if oldest.launch == launch {
                self.written_back += oldest.written.count_ones();
            }
            *oldest = Held {
                tag,
                launch,
                ..Held::default()
            };
            WAYS - 1
        });
        for way in (0..way).rev() {
            set.swap(way, way + 1);
        }
        &mut set[0]
    }
}
