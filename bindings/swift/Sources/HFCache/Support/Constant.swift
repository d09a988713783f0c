// The library's constants are structs and not enums, so that a later version can add some without breaking a `switch`.

extension RawRepresentable where Self: Hashable, RawValue: BinaryInteger {
    /// A constant's name, or its number when the linked library is newer than this package.
    func name(in names: [Self: String]) -> String { names[self] ?? "\(Self.self)(\(rawValue))" }
}
