//! Coming back: to where the user last was, to a draft, and to what a closing tab had open.

use super::LAST;
use crate::diagnostic::Result;
use crate::document::Document;
use crate::document::store::Draft;
use crate::lessons::Visit;
use crate::scenario::link::Link;

/// Holds the checksums of a closed tab's last addresses, a space, and the link that it had open.
const LAGGING: &str = "lagging";

fn checksum(address: &str) -> String {
    rawzip::crc32(address.as_bytes()).to_string()
}

impl Document {
    /// A reload asks for one of these addresses, any of which may lag behind the last keys. This
    /// leaves word of what it should have been.
    pub fn save_before_closing(&mut self, addresses: &[String]) {
        self.save();
        match self.link().encode() {
            Ok(link) if addresses.iter().any(|address| *address != link) => {
                let checksums: Vec<String> = addresses.iter().map(|it| checksum(it)).collect();
                let word = format!("{} {link}", checksums.join(","));
                self.store.set(LAGGING, &word);
            }
            // Word that an earlier closing left is out of date.
            _ => self.store.remove(LAGGING),
        }
    }

    /// What the page had open when it was closed at this address, if that lagged.
    pub(in crate::document) fn catch_up(&self, address: &str) -> Option<String> {
        let word = self.store.get(LAGGING)?;
        let (checksums, link) = word.split_once(' ')?;
        let own = checksum(address);
        if !checksums.split(',').any(|it| it == own) {
            return None;
        }
        self.store.remove(LAGGING);
        Some(link.into())
    }

    /// What an address without a fragment opens.
    pub(in crate::document) fn last_place(&self) -> Option<String> {
        let fragment = match self.last_draft() {
            Some(draft) if draft.of == Draft::OF_WRITING => return Some(draft.link),
            Some(draft) => draft.link,
            None => self.store.get(LAST).filter(|last| last.starts_with('#'))?,
        };
        Link::decode(&fragment).is_ok().then_some(fragment)
    }

    pub(in crate::document) fn last_draft(&self) -> Option<Draft> {
        Draft::find(&*self.store, &self.store.get(LAST)?)
    }

    /// After a link has been opened, offers the draft that was being worked on.
    pub(in crate::document) fn offer_last_draft(&mut self, is_reload: bool) {
        let last = self.last_draft().filter(|_| !self.is_writing());
        self.offered = last.filter(|draft| !self.is_bound(draft));
        // The address has the launch that ran, which may have been repaired to fit the text.
        let has_open_text = |draft: &mut Draft| {
            let Ok(Link {
                scenario: Some(scenario),
                lesson,
                ..
            }) = Link::decode(&draft.link)
            else {
                return false;
            };
            scenario.code() == self.draft.code() && lesson == self.visit.as_ref().map(Visit::link)
        };
        if is_reload && let Some(draft) = self.offered.take_if(has_open_text) {
            self.bind(self.open_subject(), Some(draft));
        }
    }

    pub(in crate::document) fn decline_draft(&mut self) {
        if self.offered.take().map(|draft| draft.id) == self.store.get(LAST) {
            self.store.remove(LAST);
        }
    }

    pub(in crate::document) fn open_draft(&mut self, draft: &Draft) -> Result<()> {
        self.save();
        let draft = Draft::find(&*self.store, &draft.id).unwrap_or_else(|| draft.clone());
        if [Draft::OF_COURSE, Draft::OF_WRITING].contains(&draft.of.as_str()) {
            self.leave();
            return self.open_fragment(&draft.link);
        }
        self.open_from_inside(Link::decode(&draft.link)?)?;
        self.offered = None;
        self.store.set(LAST, &draft.id);
        Ok(())
    }
}
