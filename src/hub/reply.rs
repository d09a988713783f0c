//! One reply of a server.

use ureq::Body;
use ureq::http::Response;
use url::Url;

pub struct Reply {
    pub url: Url,
    pub response: Response<Body>,
}

impl Reply {
    pub fn status(&self) -> u16 {
        self.response.status().as_u16()
    }

    pub fn is_redirect(&self) -> bool {
        matches!(self.status(), 301..=303 | 307 | 308)
    }

    pub fn is_html(&self) -> bool {
        self.header("content-type").is_some_and(|kind| kind.to_ascii_lowercase().starts_with("text/html"))
    }

    pub fn headers(&self, name: &str) -> impl Iterator<Item = &str> {
        self.response.headers().get_all(name).into_iter().filter_map(|value| str::from_utf8(value.as_bytes()).ok())
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers(name).next()
    }
}
