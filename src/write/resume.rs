//! Going on from an earlier attempt.

use super::abandoned::{Abandoned, outside_holes};
use super::partial::Partial;
use super::prefix_hashes::PrefixHashes;
use super::slot::Slot;
use crate::base::control::{Control, Phase};
use crate::base::digest::BATCH;
use crate::base::error::{Context, Result};
use crate::base::ranges::RangeSet;
use crate::fs;
use crate::fs::hashing::each_batch_in;

/// A partial with the bytes of `earlier`, and the hashes of its beginning.
pub(super) fn resume(slot: &Slot, earlier: Abandoned, control: &Control) -> Result<(Partial, PrefixHashes)> {
    let (size, file) = (slot.content.size, Some(&slot.destination.path));
    let checking = |bytes| control.counter_in(Phase::Checking, file, bytes);
    let mut keep_going = |_| control.cancel.check();
    let may_be_whole = earlier.may_be_whole(size);
    let held = if may_be_whole { RangeSet::up_to(size) } else { earlier.held(size, &mut keep_going)? };
    let mut hashes = PrefixHashes::new(slot);
    let mut partial = if earlier.can_be_claimed {
        let partial = Partial::claim(slot, &earlier, held, control)?;
        hashes.catch_up(&partial, &control.cancel, &mut checking(partial.prefix()), &mut || ())?;
        partial
    } else {
        let mut partial = Partial::create(slot, control)?;
        copy(&earlier, &held, &partial, &hashes, &mut checking(held.bytes()))
            .inspect_err(|_| drop(partial.remove()))?;
        partial.origin = Some(earlier);
        partial
    };
    if partial.prefix() == size && slot.check(&hashes.digests()).is_err() {
        // A client that fetches ranges in parallel leaves a file of the full size, with holes.
        let held = outside_holes(&partial.file, partial.path(), size, &mut keep_going)?;
        hashes = PrefixHashes::new(slot);
        if may_be_whole && (1..size).contains(&held.bytes()) {
            partial.set_held(held)?;
            partial.save()?;
        } else {
            partial.truncate()?;
        }
    }
    Ok((partial, hashes))
}

fn copy(
    earlier: &Abandoned,
    held: &RangeSet,
    partial: &Partial,
    hashes: &PrefixHashes,
    advance: &mut dyn FnMut(u64) -> Result<()>,
) -> Result<()> {
    let (source, _) = fs::open_regular(&earlier.path).at("resume", &earlier.path)?;
    for range in held.ranges() {
        let mut offset = range.start;
        partial.reserve(range.clone())?;
        each_batch_in(&source, &earlier.path, range.clone(), BATCH, |batch| {
            hashes.offer_during(offset, batch, || partial.write(offset, batch))?;
            offset += batch.len() as u64;
            advance(batch.len() as u64)
        })?;
    }
    Ok(())
}
