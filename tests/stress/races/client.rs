//! One of our threads in a race.

use std::io::ErrorKind::NotFound;
use std::time::Duration;

use hfcache::{
    Begin, Cache, CheckState, Content, Control, DedupeOptions, DeleteOptions, Plan, PruneOptions, Reason,
    RepairOptions, ScanOptions, Target, Transfer, VerifyOptions,
};

use super::history::{Event, Log, now};
use super::world::{FILES, Key, PYTHONS_REPO, Rules};
use crate::harness::{execute, home_of};
use crate::support::path;

type Outcome = Result<(), Box<dyn std::error::Error>>;

pub struct Client<'a> {
    pub cache: &'a Cache,
    /// The same cache, with sharing off: what it stores is work for a dedupe.
    pub unshared: &'a Cache,
    pub rules: &'a Rules,
    pub log: &'a Log,
    pub dice: fastrand::Rng,
}

/// No client holds a lock for anything like this long, so a longer wait is a deadlock.
fn control() -> Control<'static> {
    Control::new().with_lock_timeout(Duration::from_secs(60))
}

impl Client<'_> {
    pub fn run(&mut self) {
        for _ in 0..self.rules.operations_per_thread {
            let anywhere = Key(self.dice.usize(..FILES));
            let ours = Key(self.dice.usize(..Key::all().position(|key| key.repo_index() == PYTHONS_REPO).unwrap()));
            match self.dice.u32(..if self.rules.has_deleters { 200 } else { 184 }) {
                0..100 => self.record("read", |client, event| client.read(anywhere, event)),
                100..178 => self.record("store", |client, event| client.store(ours, event)),
                178..183 => self.record("scan", |client, event| client.scan(event)),
                183 => self.record("verify", |client, _| client.verify(anywhere)),
                184..193 => self.record("delete", |client, event| client.delete(ours, event)),
                193..197 => self.record("prune", |client, event| client.prune(event)),
                197..199 => self.record("dedupe", |client, _| client.dedupe()),
                _ => self.record("repair", |client, event| client.repair(ours, event)),
            }
        }
    }

    pub fn record(&mut self, what: &str, operation: impl FnOnce(&mut Self, &mut Event) -> Outcome) {
        let mut event = Event { what: what.into(), start: now(), ..Event::default() };
        event.problem = operation(self, &mut event).err().map(|error| error.to_string());
        self.log.write(&Event { end: now(), ..event });
    }

    pub fn read(&mut self, key: Key, event: &mut Event) -> Outcome {
        let revision = if self.dice.bool() { self.rules.revision(key) } else { self.rules.commit(key).into() };
        let file = self.cache.resolve(&key.repo(), &revision, &path(key.name()))?.cached();
        match file.map(|file| std::fs::read(file.path())) {
            Some(Ok(bytes)) if bytes == key.bytes() => event.found = key.bit(),
            Some(Ok(bytes)) => return Err(format!("wrong bytes: {} of them, for {key:?}", bytes.len()).into()),
            Some(Err(error)) if error.kind() != NotFound => return Err(error.into()),
            _ => event.missed = key.bit(),
        }
        Ok(())
    }

    fn store(&mut self, key: Key, event: &mut Event) -> Outcome {
        let cache = if self.dice.u32(..4) == 0 { self.unshared } else { self.cache };
        let (file, bytes) = (self.rules.destination(key), key.bytes());
        let content = Content::new(key.etag().clone(), bytes.len() as u64);
        let _hold = cache.hold(&file.repo, &control())?;
        let writer = match self.dice.u32(..8) {
            0..3 => cache.store_bytes(&file, Some(key.etag()), bytes, &control()).map(|_| None)?,
            3 => {
                let source = home_of(cache).join(format!("download-{}", self.dice.u64(..)));
                std::fs::write(&source, bytes)?;
                cache.store_file(&file, Some(key.etag()), &source, Transfer::Move, &control()).map(|_| None)?
            }
            4 => Some(cache.begin_overwrite(&file, &content, &control())?),
            _ => match cache.begin_write(&file, &content, &control())? {
                Begin::Writer(writer) => Some(*writer),
                _ => None,
            },
        };
        if let Some(mut writer) = writer {
            let rest = &bytes[writer.offset() as usize..];
            let (first, second) = rest.split_at(self.dice.usize(..=rest.len()));
            std::io::Write::write_all(&mut writer, first).and_then(|()| std::io::Write::flush(&mut writer))?;
            if self.dice.u32(..4) == 0 {
                event.what = "abandon".into();
                return Ok(());
            }
            writer.append(second)?;
            writer.commit(&control())?;
        }
        if let Some(name) = key.ref_name() {
            cache.set_ref(&file.repo, &name, &file.commit, &control())?;
        }
        event.stored = key.bit();
        Ok(())
    }

    fn scan(&mut self, event: &mut Event) -> Outcome {
        let scan = self.cache.scan(&ScanOptions::new(), &control())?;
        for key in Key::all() {
            let revision =
                scan.repo(&key.repo()).and_then(|repo| repo.revision(&self.rules.commits[key.commit_index()]));
            match revision.and_then(|revision| revision.files().find(|file| file.name() == key.name())) {
                Some(file) if file.size() == key.bytes().len() as u64 => event.found |= key.bit(),
                Some(file) => return Err(format!("{file:?} has the wrong size").into()),
                None => event.missed |= key.bit(),
            }
        }
        Ok(())
    }

    fn verify(&mut self, key: Key) -> Outcome {
        let verification = match self.cache.verify(VerifyOptions::new().repo(key.repo()), &control()) {
            Err(error) if error.kind() == hfcache::ErrorKind::NotFound => return Ok(()),
            verification => verification?,
        };
        let corrupt = verification.checks().iter().find(|check| check.state == CheckState::Corrupt);
        corrupt.map_or(Ok(()), |check| Err(format!("wrong bytes: {check:?}").into()))
    }

    fn announce(&self, event: &mut Event, removes: u64, disturbs: u64) {
        (event.removes, event.disturbs) = (removes, disturbs);
        self.log.write(event);
    }

    /// Python makes and removes folders under no lock at all, so beside it a step may fail.
    fn carry_out(&self, plan: hfcache::Result<Plan>) -> Outcome {
        let report = execute(plan)?;
        let is_problem = |reason| reason == Reason::Corrupt || (reason == Reason::Failed && !self.rules.has_python);
        let problem = report.items().iter().find(|item| is_problem(item.reason));
        problem.map_or(Ok(()), |item| Err(format!("{item:?}").into()))
    }

    fn delete(&mut self, key: Key, event: &mut Event) -> Outcome {
        let (repo, revision) = (key.repo(), self.rules.commit(key).to_string());
        let whole = Key::mask(|other| other.repo_index() == key.repo_index());
        let (target, removes) = match self.dice.u32(..8) {
            0 => (Target::Repo(repo), whole),
            1..4 => (
                Target::Revision { repo: Some(repo), revision },
                Key::mask(|other| other.commit_index() == key.commit_index()),
            ),
            4..6 => (Target::File { repo, revision: Some(revision), path: path(key.name()) }, key.bit()),
            _ => (
                Target::File { repo, revision: None, path: path(key.name()) },
                whole & Key::mask(|other| other.name() == key.name()),
            ),
        };
        self.announce(event, removes, whole);
        self.carry_out(self.cache.plan_delete(&[target], DeleteOptions::new().min_age(Duration::ZERO), &control()))
    }

    fn prune(&mut self, event: &mut Event) -> Outcome {
        let chosen = self.dice.u8(..) & !(1 << PYTHONS_REPO);
        let is_chosen = |key: Key| chosen & (1 << key.repo_index()) != 0;
        let mut options = PruneOptions::new();
        Key::all().filter(|key| !is_chosen(*key)).for_each(|key| _ = options.protect(key.repo()));
        self.announce(event, Key::mask(|key| is_chosen(key) && key.is_detached()), Key::mask(is_chosen));
        self.carry_out(self.cache.plan_prune(options.detached(true).min_age(Duration::ZERO), &control()))
    }

    fn dedupe(&mut self) -> Outcome {
        self.carry_out(self.cache.plan_dedupe(&DedupeOptions::new(), &control()))
    }

    fn repair(&mut self, key: Key, event: &mut Event) -> Outcome {
        self.announce(event, 0, Key::mask(|other| other.repo_index() == key.repo_index()));
        match self.cache.plan_repair(RepairOptions::new().repo(key.repo()), &control()) {
            Err(error) if error.kind() == hfcache::ErrorKind::NotFound => Ok(()),
            plan => self.carry_out(plan),
        }
    }
}
