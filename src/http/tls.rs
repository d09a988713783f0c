//! TLS with no library for the user to install: the system's on Windows and Apple's platforms, and rustls elsewhere.
//!
//! Each side has a `TlsConnector`, which is cheap to clone and loads the trust roots once for all its clones, and
//! `certificate_refusal`, which gives the reason if an error means that the server's certificate was refused.

use ureq::tls::{RootCerts, TlsConfig};

pub use backend::{TlsConnector, certificate_refusal};

pub fn config(roots: &RootCerts) -> TlsConfig {
    TlsConfig::builder().provider(backend::PROVIDER).root_certs(roots.clone()).build()
}

#[cfg(any(windows, target_vendor = "apple"))]
mod backend {
    use std::sync::Arc;

    use ureq::tls::TlsProvider;
    use ureq::unversioned::transport::{ConnectionDetails, Connector, NativeTlsConnector, Transport};

    pub const PROVIDER: TlsProvider = TlsProvider::NativeTls;

    #[derive(Clone, Debug, Default)]
    pub struct TlsConnector(Arc<NativeTlsConnector>);

    impl<In: Transport> Connector<In> for TlsConnector {
        type Out = <NativeTlsConnector as Connector<In>>::Out;

        fn connect(&self, details: &ConnectionDetails, inner: Option<In>) -> Result<Option<Self::Out>, ureq::Error> {
            self.0.connect(details, inner)
        }
    }

    pub fn certificate_refusal(error: &ureq::Error) -> Option<String> {
        let ureq::Error::NativeTls(cause) = error else { return None };
        // The two systems have no error code in common.
        Some(cause.to_string()).filter(|cause| cause.contains("certificate"))
    }
}

/// ureq's own connector for rustls takes no verifier, and so could not trust a self-signed server.
#[cfg(not(any(windows, target_vendor = "apple")))]
mod backend {
    use std::io::{Read, Write};
    use std::sync::Arc;

    use once_cell::race::OnceBox;
    use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
    use rustls::client::{Resumption, WebPkiServerVerifier, verify_server_name};
    use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
    use rustls::server::ParsedCertificate;
    use rustls::{
        CertificateError, ClientConfig, ClientConnection, DigitallySignedStruct, RootCertStore, SignatureScheme,
        StreamOwned,
    };
    use ureq::tls::{RootCerts, TlsProvider};
    use ureq::unversioned::transport::{
        Buffers, ConnectionDetails, Connector, Either, LazyBuffers, NextTimeout, Transport, TransportAdapter,
    };

    pub const PROVIDER: TlsProvider = TlsProvider::Rustls;

    /// Its cell has no lock, which a fork could copy in the locked state.
    #[derive(Clone, Debug, Default)]
    pub struct TlsConnector(Arc<OnceBox<Arc<ClientConfig>>>);

    impl<In: Transport> Connector<In> for TlsConnector {
        type Out = Either<In, TlsTransport>;

        fn connect(&self, details: &ConnectionDetails, inner: Option<In>) -> Result<Option<Self::Out>, ureq::Error> {
            let inner = match inner {
                Some(inner) if details.needs_tls() && !inner.is_tls() => inner,
                other => return Ok(other.map(Either::A)),
            };
            let roots = details.config.tls_config().root_certs();
            let config = self.0.get_or_try_init(|| client_config(roots).map(|config| Box::new(Arc::new(config))))?;
            let host = details.uri.host().unwrap_or_default().trim_matches(['[', ']']).to_owned();
            let name = host.try_into().map_err(|_| ureq::Error::Tls("no certificate can have this host's name"))?;
            let mut connection = ClientConnection::new(config.clone(), name)?;
            let mut socket = TransportAdapter::new(inner.boxed(), details.current_time.clone());
            connection.complete_io(&mut socket)?;
            let buffers = LazyBuffers::new(details.config.input_buffer_size(), details.config.output_buffer_size());
            Ok(Some(Either::B(TlsTransport { stream: StreamOwned::new(connection, socket), buffers })))
        }
    }

    pub fn certificate_refusal(error: &ureq::Error) -> Option<String> {
        let cause = match error {
            ureq::Error::Io(cause) => cause.get_ref()?.downcast_ref()?,
            ureq::Error::Rustls(cause) => cause,
            _ => return None,
        };
        let rustls::Error::InvalidCertificate(cause) = cause else { return None };
        Some(match cause {
            CertificateError::UnknownIssuer => "no trusted authority signed it".to_owned(),
            CertificateError::Expired => "it has expired".to_owned(),
            other => other.to_string(),
        })
    }

    fn client_config(roots: &RootCerts) -> Result<ClientConfig, rustls::Error> {
        let trusted = match roots {
            RootCerts::Specific(named) => named.iter().map(|root| root.der().to_vec().into()).collect(),
            _ => system_roots(),
        };
        let mut anchors = RootCertStore::empty();
        anchors.add_parsable_certificates(trusted.iter().map(|root| root.as_ref().into()));
        // Given by value, since the default provider belongs to the process.
        #[allow(deprecated, reason = "ring has no post-quantum key exchange, but aws-lc is far larger")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        // It fails only when there is no root at all, and then nobody is trusted.
        let standard = WebPkiServerVerifier::builder_with_provider(Arc::new(anchors), provider.clone()).build();
        let verifier = Verifier { trusted, standard: standard.map_err(|_| CertificateError::UnknownIssuer)? };
        let mut config = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier))
            .with_no_client_auth();
        // The cache of sessions has a lock too, and connections are kept open anyway.
        config.resumption = Resumption::disabled();
        Ok(config)
    }

    /// The certificates where this system keeps them, and those in `SSL_CERT_DIR`.
    fn system_roots() -> Vec<CertificateDer<'static>> {
        use rustls_native_certs::load_certs_from_paths;
        let places = openssl_probe::probe();
        let mut roots = load_certs_from_paths(places.cert_file.as_deref(), None).certs;
        roots.extend(places.cert_dir.iter().flat_map(|folder| load_certs_from_paths(None, Some(folder)).certs));
        roots
    }

    /// The verifier of rustls, except that a server may present a trusted certificate itself, as with OpenSSL.
    #[derive(Debug)]
    struct Verifier {
        trusted: Vec<CertificateDer<'static>>,
        standard: Arc<WebPkiServerVerifier>,
    }

    /// `openssl req -x509` marks a self-signed certificate as an authority's. Its dates are checked before this mark.
    fn is_marked_as_authority(error: &rustls::Error) -> bool {
        let rustls::Error::InvalidCertificate(CertificateError::Other(cause)) = error else { return false };
        matches!(cause.0.downcast_ref(), Some(webpki::Error::CaUsedAsEndEntity))
    }

    impl ServerCertVerifier for Verifier {
        fn verify_server_cert(
            &self,
            certificate: &CertificateDer<'_>,
            chain: &[CertificateDer<'_>],
            name: &ServerName<'_>,
            ocsp: &[u8],
            now: UnixTime,
        ) -> Result<ServerCertVerified, rustls::Error> {
            match self.standard.verify_server_cert(certificate, chain, name, ocsp, now) {
                Err(error) if is_marked_as_authority(&error) && self.trusted.contains(certificate) => {
                    verify_server_name(&ParsedCertificate::try_from(certificate)?, name)
                        .map(|()| ServerCertVerified::assertion())
                }
                Err(error) if is_marked_as_authority(&error) => Err(CertificateError::UnknownIssuer.into()),
                verdict => verdict,
            }
        }

        fn verify_tls12_signature(
            &self,
            message: &[u8],
            certificate: &CertificateDer<'_>,
            signature: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, rustls::Error> {
            self.standard.verify_tls12_signature(message, certificate, signature)
        }

        fn verify_tls13_signature(
            &self,
            message: &[u8],
            certificate: &CertificateDer<'_>,
            signature: &DigitallySignedStruct,
        ) -> Result<HandshakeSignatureValid, rustls::Error> {
            self.standard.verify_tls13_signature(message, certificate, signature)
        }

        fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
            self.standard.supported_verify_schemes()
        }
    }

    /// It ignores ureq's timeouts, as the socket below it does.
    pub struct TlsTransport {
        stream: StreamOwned<ClientConnection, TransportAdapter>,
        buffers: LazyBuffers,
    }

    /// Shows no buffer, since one may hold a token.
    impl std::fmt::Debug for TlsTransport {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("TlsTransport")
        }
    }

    impl Transport for TlsTransport {
        fn buffers(&mut self) -> &mut dyn Buffers {
            &mut self.buffers
        }

        fn transmit_output(&mut self, amount: usize, _: NextTimeout) -> Result<(), ureq::Error> {
            self.stream.write_all(&self.buffers.output()[..amount])?;
            Ok(self.stream.flush()?)
        }

        fn await_input(&mut self, _: NextTimeout) -> Result<bool, ureq::Error> {
            let length = self.stream.read(self.buffers.input_append_buf())?;
            self.buffers.input_appended(length);
            Ok(length > 0)
        }

        fn is_open(&mut self) -> bool {
            self.stream.sock.get_mut().is_open()
        }

        fn is_tls(&self) -> bool {
            true
        }
    }
}
