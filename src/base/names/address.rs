//! The one parser of what people type and paste to name something on the Hub.

use percent_encoding::percent_decode_str;

use super::repo::{Repo, RepoType};
use super::revision::RefName;
use crate::base::encoding;
use crate::base::error::{Error, Result};
use crate::base::limits::MAX_PATH_BYTES;
use crate::base::repo_path::RepoPath;

const HUB_HOSTS: [&str; 3] = ["huggingface.co", "www.huggingface.co", "hf.co"];
const VIEWS: [&str; 5] = ["tree", "commit", "blob", "resolve", "raw"];
/// The Hub opens a file's details over the page of its repo or folder, and names the file only in the query.
const FILE_PARAMETERS: [&str; 2] = ["show_file_info", "show_tensors"];
/// In a pasted command line of llama.cpp or Ollama, the repo follows one of these.
const REPO_WORDS: [&str; 7] = ["-hf", "-hfr", "--hf-repo", "run", "pull", "show", "rm"];
const FILE_WORDS: [&str; 2] = ["-hff", "--hf-file"];

/// What a text names within its repo.
#[derive(Debug)]
pub(crate) enum Within {
    Nothing,
    /// What follows a colon.
    Tag(String),
    /// A file, by an `hf://` URI.
    File(RepoPath),
    /// A file, by its page on the web.
    Page(RepoPath),
    /// A folder, by its page on the web.
    Folder(String),
}

#[derive(Debug)]
pub(crate) struct Address {
    pub repo: Repo,
    /// A ref, or a whole or short hash.
    pub revision: Option<RefName>,
    pub within: Within,
}

pub(crate) fn is_hub_host(host: &str) -> bool {
    HUB_HOSTS.iter().any(|hub| host.eq_ignore_ascii_case(hub))
}

/// Without the byte order mark that a list saved on Windows starts with.
pub(crate) fn trim(typed: &str) -> &str {
    typed.trim_start_matches('\u{feff}').trim()
}

/// The value of a flag in a command line, which may be quoted.
fn value_after<'a>(line: &'a str, flags: &[&str]) -> Option<&'a str> {
    let word = line.split_whitespace().find(|word| flags.contains(&word.split('=').next().unwrap_or(word)))?;
    let start = word.as_ptr().addr() - line.as_ptr().addr() + word.find('=').map_or(word.len(), |at| at + 1);
    // A long command goes on after a backslash.
    let rest = line[start..].trim_start_matches(|c: char| c.is_whitespace() || c == '\\');
    match rest.chars().next()? {
        quote @ ('"' | '\'') => rest[1..].split(quote).next(),
        _ => rest.split_whitespace().find(|word| !word.starts_with('-')),
    }
}

fn tag_of(tag: &str) -> Result<Within> {
    match tag.trim() {
        "" => Ok(Within::Tag(String::new())),
        tag if tag.contains(|c: char| c == '@' || c.is_control()) => {
            Err(Error::invalid("tag", tag, "it must not hold '@' or a control character"))
        }
        tag if tag.len() > MAX_PATH_BYTES => Err(Error::invalid("tag", tag, "it is longer than any file's path")),
        tag if tag.starts_with('/') => Err(Error::invalid("tag", tag, "it must not start with '/'")),
        tag => Ok(Within::Tag(tag.into())),
    }
}

fn split_type(text: &str) -> (RepoType, &str) {
    let typed = text.split_once('/').and_then(|(first, rest)| Some((RepoType::from_plural(first)?, rest)));
    typed.unwrap_or((RepoType::Model, text))
}

/// Splits after `count` parts.
fn split_parts(text: &str, count: usize) -> (&str, &str) {
    text.match_indices('/').nth(count - 1).map_or((text, ""), |(index, _)| (&text[..index], &text[index + 1..]))
}

/// The Hub's own nested refs are the only revisions that it writes with a bare `/`.
fn split_revision(text: &str) -> (String, &str) {
    let is_nested = text.starts_with("refs/pr/") || text.starts_with("refs/convert/");
    let (revision, rest) = split_parts(text, if is_nested { 3 } else { 1 });
    (percent_decode_str(revision).decode_utf8_lossy().into_owned(), rest)
}

impl Address {
    /// `what` is the word for the text in an error.
    pub fn parse(what: &str, typed: &str) -> Result<Self> {
        if typed.len() > 4 * MAX_PATH_BYTES {
            return Err(Error::invalid(what, typed, "it is longer than any repo and file"));
        }
        let text = trim(typed);
        // A tag may be a file's name, with any words in it.
        let is_command = text
            .split_once(char::is_whitespace)
            .is_some_and(|(first, _)| !first.contains(':') || first.contains(":\\"));
        let Some(name) = is_command.then(|| value_after(text, &REPO_WORDS)).flatten() else {
            return Self::from_text(what, text);
        };
        let mut address = Self::from_text(what, name)?;
        match (value_after(text, &FILE_WORDS), &address.within) {
            (Some(file), _) => address.within = tag_of(file)?,
            // Both programs take the default GGUF then.
            (None, Within::Nothing) => address.within = Within::Tag("latest".into()),
            _ => {}
        }
        Ok(address)
    }

    fn from_text(what: &str, typed: &str) -> Result<Self> {
        let text = typed.trim_end_matches('/');
        let is_name = |rest: &str| {
            split_parts(split_type(rest).1, 2).0.split(['?', '#']).next().is_some_and(|id| id.contains([':', '@']))
        };
        let web = text.strip_prefix("https://").or(text.strip_prefix("http://")).unwrap_or(text);
        match (text.strip_prefix("hf://"), web.split_once('/').filter(|(host, _)| is_hub_host(host))) {
            (Some(uri), _) => Self::from_uri(uri),
            (_, Some((_, name))) if is_name(name) => Self::from_name(split_type(name).0, split_type(name).1),
            (_, Some((_, page))) => Self::from_page(what, typed, page),
            _ if web != text => Err(Error::invalid(what, typed, "it is not on the Hub")),
            _ => {
                let (name, rest) = text.split_at(text.find([':', '@']).unwrap_or(text.len()));
                if let Ok(repo) = Repo::from_folder_name(name) {
                    return Self::from_name(repo.repo_type(), &[repo.id(), rest].concat());
                }
                match name.split_once('/').and_then(|(first, _)| Some((first.parse().ok()?, &text[first.len() + 1..])))
                {
                    Some((repo_type, name)) => Self::from_name(repo_type, name),
                    None => Self::from_name(RepoType::Model, text),
                }
            }
        }
    }

    /// `org/name:TAG@REVISION`.
    fn from_name(repo_type: RepoType, text: &str) -> Result<Self> {
        let (name, revision) = text.split_once('@').map_or((text, None), |(name, revision)| (name, Some(revision)));
        let (id, within) = name.split_once(':').map_or((name, Ok(Within::Nothing)), |(id, tag)| (id, tag_of(tag)));
        Ok(Self { repo: Repo::new(repo_type, id)?, revision: revision.map(str::parse).transpose()?, within: within? })
    }

    /// `[datasets/]org/name[@REVISION][/FILE]`.
    fn from_uri(uri: &str) -> Result<Self> {
        let (repo_type, rest) = split_type(uri);
        let (id, path) = split_parts(rest, 2);
        let (id, revision, path) = match id.find([':', '@']).map(|at| rest.split_at(at)) {
            Some((_, after)) if after.starts_with(':') => return Self::from_name(repo_type, rest),
            Some((id, after)) => {
                let (revision, path) = split_revision(&after[1..]);
                (id, Some(revision.parse()?), path)
            }
            None => (id, None, path),
        };
        let within = if path.is_empty() { Within::Nothing } else { Within::File(path.parse()?) };
        Ok(Self { repo: Repo::new(repo_type, id)?, revision, within })
    }

    fn from_page(what: &str, typed: &str, page: &str) -> Result<Self> {
        let page = page.split_once('#').map_or(page, |(page, _)| page);
        let (path, query) = page.split_once('?').unwrap_or((page, ""));
        let (repo_type, rest) = split_type(path.trim_end_matches('/'));
        // The oldest repos have no organisation, as in gpt2/blob/main/config.json.
        let is_view = |index| rest.split('/').nth(index).is_some_and(|part| VIEWS.contains(&part));
        let lacks_org = is_view(1) && !is_view(2) && rest.split('/').nth(2).is_some();
        let (id, page) = split_parts(rest, if lacks_org { 1 } else { 2 });
        let (repo, (view, rest)) = (Repo::new(repo_type, id)?, split_parts(page, 1));
        let (revision, file) = split_revision(rest);
        let decoded =
            |file: &str| RepoPath::new(encoding::path_from_bytes(&percent_decode_str(file).collect::<Vec<_>>()));
        let mut pairs = query.split('&').map(|pair| pair.split_once('=').unwrap_or((pair, "")));
        let within = match (view, file, pairs.find(|(key, _)| FILE_PARAMETERS.contains(key))) {
            ("" | "tree" | "commit", _, Some((_, shown))) => Within::Page(decoded(shown)?),
            ("" | "tree" | "commit", "", None) => Within::Nothing,
            ("tree", folder, None) => Within::Folder(decoded(folder)?.to_string()),
            ("blob" | "resolve" | "raw", file, _) if !file.is_empty() => Within::Page(decoded(file)?),
            _ => return Err(Error::invalid(what, typed, "the page is not that of a repo, a revision or a file")),
        };
        Ok(Self { repo, revision: (!view.is_empty()).then(|| revision.parse()).transpose()?, within })
    }

    /// The tag of the model that it names. A file or a folder stands for the model that has it.
    pub fn tag(&self) -> Result<Option<String>> {
        let tag = match &self.within {
            Within::Nothing => return Ok(None),
            Within::Tag(tag) | Within::Folder(tag) => tag_of(tag)?,
            Within::File(path) | Within::Page(path) => tag_of(&path.to_string_lossy().replace('@', "_"))?,
        };
        Ok(if let Within::Tag(tag) = tag { Some(tag).filter(|tag| !tag.is_empty()) } else { None })
    }
}
