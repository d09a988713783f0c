extension Verification {
    /// How many checks found this.
    public func count(of state: State) -> Int { checks.lazy.filter { $0.state == state }.count }
}
