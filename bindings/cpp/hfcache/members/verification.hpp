// Members of Verification that are written by hand.

/// How many files have this result.
std::size_t count(CheckState state) const noexcept {
    return detail::get(hfc_verification_state_count, handle_.get(), state);
}
