// Members of Hub that are written by hand.

/// Whether this build has the client. Without it, the options need a transport.
static bool is_supported() noexcept { return hfc_hub_is_supported(); }

/// Checks the options, and reads the token and the certificates. It makes no request.
explicit Hub(const Cache &cache, const HubOptions &options = {})
    : Hub(detail::make<hfc_hub>(hfc_hub_open, detail::Access::handle(cache).get(), detail::build(options))) {}
