internal import CHFCache

/// Selects the files that match an include pattern (all, if there is none) and no exclude pattern.
///
/// Patterns are case-sensitive `fnmatch`: a star also matches `/`, and a trailing `/` selects all below it.
public struct Patterns: Hashable, Sendable {
    /// What a file must match one of, unless this is empty.
    public var include: [String]
    /// What a file must match none of.
    public var exclude: [String]

    /// Selects every file.
    public static let all = Patterns()

    /// Makes patterns. They are validated by the calls that take them.
    public init(include: [String] = [], exclude: [String] = []) {
        self.include = include
        self.exclude = exclude
    }

    func toC(_ scope: Scope) throws -> OpaquePointer? {
        let patterns = scope.keep(Handle(hfc_patterns_new(), free: hfc_patterns_free))
        for pattern in include { try check { try hfc_patterns_include(patterns, text(pattern, "pattern"), $0) } }
        for pattern in exclude { try check { try hfc_patterns_exclude(patterns, text(pattern, "pattern"), $0) } }
        return patterns
    }
}
