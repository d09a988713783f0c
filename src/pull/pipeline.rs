//! The one way that every pull goes: list, store, and if that fails, fall back.

use super::difference::estimate;
use super::difference::old_files::OldFiles;
use super::failure::{Subject, is_outage};
use super::fallback::{self, Stage, files_in, not_cached};
use super::job::Pulled;
use super::landing::Landing;
use super::listing::{Files, Listing};
use super::mirror::Mirror;
use super::room;
use super::session::Session;
use super::wanted::{Found, Pull, Wanted};
use crate::base::control::NoticeKind;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::hash::Commit;
use crate::base::names::revision::{Pin, PinSource};
use crate::change::update::compare::Update;
use crate::model::description::Model;
use crate::model::find::ModelLookup;
use crate::read::lookup::Lookup;
use crate::write::download::Download;
use crate::write::lease::Lease;

/// How a pull ends when a commit, a hash or a size was listed wrongly, or a file was left out.
fn may_come_from_listing(error: &Error) -> bool {
    use ErrorKind::*;
    matches!(error.kind(), Mismatch | BadReply | NoSpace | RevisionNotFound | EntryNotFound | Incomplete)
}

impl Pull<'_> {
    pub fn run(&self) -> Result<Pulled<Found>> {
        self.call.cache().check_layers(&self.call.control());
        let can_fall_back = || self.can_fall_back();
        let session = &Session::new(self.call, self.subject, &can_fall_back);
        if let Some(answer) = self.file_of_known_commit(session) {
            return answer;
        }
        // The model that is here now stays until the new one is whole, whatever this pull or another evicts.
        let before = self.cached_model().map(|found| self.lease(&found).map(|lease| (found, lease))).transpose()?;
        let previous = match &before {
            Some((found, _)) => Commit::from_hex(found.commit()),
            None => self
                .subject
                .revision
                .ref_name()
                .and_then(|name| self.call.cache().own().read_ref(&self.stored_as, name).ok()?),
        };
        let listed = match self.list_before_mirrors(session) {
            Some(Err(outage)) if is_outage(&outage) && !self.can_fall_back() => match self.pull_from_mirror(&outage)? {
                Some(pulled) => return Ok(self.used(pulled)),
                None => self.list(session),
            },
            listed => listed.unwrap_or_else(|| self.list(session)),
        };
        let listing = match listed {
            Ok(listing) => listing,
            Err(error) => return self.fall_back(session, Stage::Listing, error, before),
        };
        let replaced = self.replaced_rows(&listing);
        match self.land_or_correct(session, &listing, previous.as_ref()) {
            Ok(pulled) => {
                drop(before);
                room::remove_replaced(self.call, &replaced);
                if !matches!(self.wanted, Wanted::Resume(_)) {
                    self.call.tracker.finish_all_files();
                }
                Ok(self.used(pulled))
            }
            // A pin from the cache says that the Hub was away already.
            Err(error) if listing.pin.source() == PinSource::Fallback => {
                self.fall_back(session, Stage::Listing, error, before)
            }
            Err(error) => self.fall_back(session, Stage::Storing, error, before),
        }
    }

    /// The same pull, not yet run. It writes nothing.
    pub fn estimate(&self) -> Result<Download> {
        let listing = self.list_or_saved()?;
        let mut download = self.download(&listing, self.select(&listing)?.files)?;
        download.files.iter_mut().for_each(|file| file.is_stored &= !download.is_forced);
        self.call.cache().forecast(&mut download)?;
        if !download.is_forced && listing.pin.source() != PinSource::Fallback {
            let old_files = OldFiles::new(self.call.cache(), &self.stored_as, &self.call.cancel);
            let session = &Session::new(self.call, self.subject, &|| true);
            estimate::sample(session, &old_files, listing.commit(), download.files.iter_mut())?;
        }
        Ok(download)
    }

    /// The Hub's listing or, by the rule for falling back, the saved one.
    pub fn list_or_saved(&self) -> Result<Listing> {
        let can_fall_back = || self.saved_listing().is_some();
        self.list(&Session::new(self.call, self.subject, &can_fall_back)).or_else(|error| {
            let may_answer =
                fallback::may_answer(&Wanted::Snapshot, Stage::Listing, &error, self.call.is_dead_token(&error));
            let Some(saved) = self.saved_listing().filter(|_| may_answer) else { return Err(not_cached(error)) };
            fallback::tell(self.call, self.subject, saved.commit().as_str(), &error);
            Ok(saved)
        })
    }

    fn list(&self, session: &Session) -> Result<Listing> {
        let lister = self.lister(session);
        match self.wanted {
            Wanted::File(path) => lister.one(path),
            Wanted::Resume(download) => Ok(Listing::saved(lister.pin()?, Files::Named(download.files.clone()))),
            _ if self.options.force => lister.fresh_at(lister.pin()?),
            _ => lister.whole(),
        }
    }

    /// Asks the endpoint without a long wait, if a mirror could answer in its place.
    fn list_before_mirrors(&self, session: &Session) -> Option<Result<Listing>> {
        let has_mirror = self.call.hub.0.mirrors.iter().any(Mirror::is_usable) && !self.options.force;
        let is_impatient = || !self.call.token.is_missed();
        has_mirror.then(|| self.list(&Session { can_fall_back: &is_impatient, ..session.clone() }))
    }

    /// When the endpoint is out of reach, the first mirror that has what is wanted answers in its place.
    fn pull_from_mirror(&self, outage: &Error) -> Result<Option<Pulled<Found>>> {
        let Subject { repo, revision, .. } = self.subject;
        for mirror in self.call.hub.0.mirrors.iter().filter(|mirror| mirror.is_usable()) {
            let session = &Session { settings: &mirror.settings, ..Session::new(self.call, self.subject, &|| true) };
            let land = |mut listing: Listing| {
                self.select(&listing)?;
                // Such a pin moves no ref. Only the endpoint knows which commit is newer.
                if self.ref_was.is_some() {
                    listing.pin = Pin::new(repo, revision, listing.commit().clone(), PinSource::Fallback);
                }
                Landing { pull: self, session, listing: &listing, outage: None, previous: None }.run()
            };
            match self.list(session).and_then(land) {
                Ok(pulled) => {
                    let (shown, commit) = (mirror.settings.shown(), pulled.value.commit());
                    let message =
                        format_args!("the mirror {shown} has answered with {commit}, which may be old: {outage}");
                    self.call.notify(NoticeKind::Mirror, message);
                    return Ok(Some(Pulled { is_fallback: true, ..pulled }));
                }
                Err(error)
                    if matches!(
                        error.kind(),
                        ErrorKind::Cancelled | ErrorKind::NoSpace | ErrorKind::PermissionDenied
                    ) =>
                {
                    return Err(error);
                }
                Err(error) => self.call.blame(mirror, &error),
            }
        }
        Ok(None)
    }

    /// Stores what `listing` describes. If that fails and the list may be at fault, the API is asked for another.
    pub fn land_or_correct(
        &self,
        session: &Session,
        listing: &Listing,
        previous: Option<&Commit>,
    ) -> Result<Pulled<Found>> {
        let offline = self.call.require_online(self.subject).err();
        let lacks_files = matches!(self.wanted, Wanted::Resume(it) if it.files.iter().any(|file| !file.is_stored));
        if self.options.force || lacks_files {
            self.call.require_online(self.subject)?;
        }
        let land = |listing| Landing { pull: self, session, listing, outage: offline.as_ref(), previous }.run();
        let is_doubtful = !listing.is_fresh && offline.is_none() && !matches!(listing.files, Files::Absent);
        let error = match land(listing) {
            Err(error) if is_doubtful && may_come_from_listing(&error) => error,
            landed => return landed,
        };
        let lister = self.lister(session);
        // Only a commit from a file's headers is in doubt itself.
        let pin = if listing.tree().is_some() { Ok(listing.pin.clone()) } else { lister.pin() };
        match pin.and_then(|pin| lister.fresh_at(pin)) {
            Ok(fresh) if fresh.corrects(listing) => {
                Landing { pull: self, session, listing: &fresh, outage: None, previous }.run()
            }
            _ => self.call.cancel.check().and(Err(error)),
        }
    }

    fn fall_back(
        &self,
        session: &Session,
        stage: Stage,
        error: Error,
        before: Option<(Found, Option<Lease>)>,
    ) -> Result<Pulled<Found>> {
        if self.options.force || !fallback::may_answer(&self.wanted, stage, &error, self.call.is_dead_token(&error)) {
            return self.call.cancel.check().and(Err(error));
        }
        let is_cut_off = stage == Stage::Listing && is_outage(&error);
        let is_sound =
            |(found, _): &(Found, _)| self.damaged.get().is_none_or(|damaged| damaged.as_str() != found.commit());
        let cached = || self.cached(is_cut_off).map(|found| self.lease(&found).map(|lease| (found, lease)));
        let mut pulled = match before.filter(is_sound).map(Ok).or_else(cached).transpose()? {
            Some((value, lease)) => Pulled { value, lease, is_new: false, is_fallback: true },
            None if is_cut_off || self.call.is_dead_token(&error) => self.land_without_hub(session, &error)?,
            None => return Err(error),
        };
        fallback::tell(self.call, self.subject, pulled.value.commit(), &error);
        if let Found::Model(model) = &mut pulled.value {
            model.is_fallback |= !self.call.hub.is_offline();
        }
        Ok(self.used(Pulled { is_fallback: true, ..pulled }))
    }

    /// Links or copies what is on this machine, by the saved list.
    fn land_without_hub(&self, session: &Session, outage: &Error) -> Result<Pulled<Found>> {
        let (cache, Subject { repo, revision, .. }) = (self.call.cache(), self.subject);
        let unchanged = || not_cached(Error::new(outage.kind(), outage.to_string()));
        if let Wanted::File(path) = self.wanted
            && let Lookup::Absent(_) = cache.resolve(repo, revision, path)?
        {
            return Err(self.subject.no_such_file());
        }
        let landed = self.saved_listing().map(|listing| {
            Landing { pull: self, session, listing: &listing, outage: Some(outage), previous: None }.run()
        });
        match (landed, &self.wanted) {
            (Some(Ok(pulled)), _) => Ok(pulled),
            (Some(Err(error)), _) if is_outage(outage) && error.kind() != ErrorKind::EntryNotFound => Err(error),
            (None, Wanted::Model(name))
                if self.call.hub.is_offline()
                    && let lookup @ ModelLookup::Incomplete(_) = cache.find_model(name)? =>
            {
                Err(lookup.problem().unwrap_or_else(unchanged))
            }
            _ => Err(unchanged()),
        }
    }

    /// A file of a known commit needs no listing when it is there, or is known to be absent.
    fn file_of_known_commit(&self, session: &Session) -> Option<Result<Pulled<Found>>> {
        let Subject { repo, revision, path, .. } = self.subject;
        let (pin, path) = Pin::known(repo, revision).zip(path).filter(|_| !self.options.force)?;
        let found = match self.folder.is_none().then(|| self.call.cache().own().resolve(repo, revision, path)) {
            None => {
                return self
                    .cached(false)
                    .map(|value| Ok(Pulled { value, lease: None, is_new: false, is_fallback: false }));
            }
            Some(Ok(Lookup::Cached(file))) => Found::File(file),
            Some(Ok(Lookup::Absent(_))) => return Some(Err(self.subject.no_such_file())),
            Some(Ok(Lookup::Miss(_))) => return None,
            Some(Err(error)) => return Some(Err(error)),
        };
        let listing = &Listing::saved(pin, Files::Named(Vec::new()));
        let finish = |lease| {
            Landing { pull: self, session, listing, outage: None, previous: None }
                .finish(&self.download(listing, Vec::new())?)?;
            Ok(lease)
        };
        let lease = self.lease(&found).and_then(finish);
        Some(lease.map(|lease| self.used(Pulled { value: found, lease, is_new: false, is_fallback: false })))
    }

    fn cached_model(&self) -> Option<Found> {
        matches!(self.wanted, Wanted::Model(_)).then(|| self.cached(false))?
    }

    /// Protects what was found in the cache. That may be in a layer or in a snapshot of any name.
    fn lease(&self, found: &Found) -> Result<Option<Lease>> {
        let names: Vec<_> = match found {
            _ if self.folder.is_some() => return Ok(None),
            Found::File(_) => self.subject.path.into_iter().cloned().collect(),
            Found::Snapshot(snapshot) => files_in(&snapshot.path, &self.options.patterns).collect(),
            Found::Model(Model { files, .. }) => files.iter().map(|file| file.name.clone()).collect(),
        };
        self.call.cache().lease_names(&self.stored_as, found.commit(), &names, &self.call.control()).map(Some)
    }

    /// Pulling is a use, so that a size cap does not take it first. A failure costs only that.
    fn used(&self, pulled: Pulled<Found>) -> Pulled<Found> {
        let (cache, repo) = (self.call.cache(), self.subject.repo);
        match &pulled.value {
            _ if self.folder.is_some() => {}
            Found::File(file) => cache.note_use(repo, file.commit(), file.path()),
            // A revision is as recently used as any of its files.
            Found::Snapshot(snapshot) => {
                let file = files_in(&snapshot.path, &self.options.patterns).next();
                file.inspect(|file| cache.note_use(repo, &snapshot.commit, &snapshot.path.join(file.as_path())));
            }
            Found::Model(model) => drop(cache.mark(model)),
        }
        pulled
    }

    /// The old versions that this pull is to replace. They can be told only while the ref has not moved.
    fn replaced_rows(&self, listing: &Listing) -> Vec<Update> {
        let compare = || {
            let name =
                listing.pin.requested().ref_name().filter(|_| self.options.replaces_old && self.folder.is_none())?;
            let (cache, control) = (self.call.cache(), self.call.control());
            let mut rows =
                cache.updates_in_tree(&self.stored_as, name, listing.commit(), listing.tree()?, &control).ok()?;
            if let Wanted::Model(_) = self.wanted {
                let Found::Model(old) = self.cached_model()? else { return None };
                rows.retain(|row| row.model.as_ref() == Some(&old.name));
            }
            Some(rows)
        };
        compare().unwrap_or_default()
    }
}
