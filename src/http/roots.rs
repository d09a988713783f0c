//! Which certificates are trusted.

use ureq::tls::{PemItem, RootCerts, parse_pem};

use crate::base::encoding;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::MAX_CERTIFICATES_BYTES;
use crate::base::location::{Environment, Source};
use crate::fs;
use crate::pull::options::HubOptions;

pub fn roots(environment: &Environment, options: &HubOptions) -> Result<RootCerts> {
    let (path, source) = match (&options.certificates, environment.first(&["SSL_CERT_FILE"])) {
        (Some(path), _) => (path.clone(), Source::Option),
        (None, Some(variable)) => (variable.value.into(), variable.source),
        (None, None) => return Ok(RootCerts::PlatformVerifier),
    };
    let path = environment.expand(&path)?;
    let cannot = |kind, cause: &str| Error::cannot(kind, &format!("read the certificates ({source}) in"), &path, cause);
    let bytes = fs::read_bounded(&path, MAX_CERTIFICATES_BYTES)?;
    let bytes = bytes.ok_or_else(|| cannot(ErrorKind::NotFound, "there is no such file"))?;
    let only_certificate = |item| if let Ok(PemItem::Certificate(found)) = item { Some(found) } else { None };
    let certificates: Vec<_> = parse_pem(encoding::text(&bytes).as_bytes()).filter_map(only_certificate).collect();
    if certificates.is_empty() {
        return Err(cannot(ErrorKind::InvalidArgument, "it has no PEM block that begins with BEGIN CERTIFICATE"));
    }
    Ok(certificates.into())
}
