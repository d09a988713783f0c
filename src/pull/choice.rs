//! Choosing between an option and its variables.

use crate::base::error::{Error, ErrorKind};
use crate::base::location::{Environment, Source};

/// Never quotes the value, which may hold a secret.
pub fn refuse(what: &str, source: impl std::fmt::Display, rule: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::InvalidArgument, format!("the {what} ({source}) is not valid: {rule}"))
}

/// The first of `variables` that holds more than spaces, unless the caller has chosen.
pub fn choose(environment: &Environment, option: Option<&str>, variables: &[&'static str]) -> Option<(String, Source)> {
    let from_variable = |name: &&'static str| {
        let value = environment.get(name)?.to_string_lossy().trim().to_owned();
        (!value.is_empty()).then_some((value, Source::Variable(name)))
    };
    option.map(|value| (value.trim().to_owned(), Source::Option)).or_else(|| variables.iter().find_map(from_variable))
}
