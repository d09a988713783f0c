internal import CHFCache
import Foundation

/// The argument as it may go to C, which would silently cut it at a NUL.
func text(_ string: String, _ what: String) throws -> String {
    // The value stays out of the message, since it may be a token.
    if string.utf8.contains(0) { throw CacheError(refusing: "the \(what) holds a NUL character") }
    return string
}

func optionalText(_ string: String?, _ what: String) throws -> String? {
    try string.map { try text($0, what) }
}

func unsigned<Result: UnsignedInteger>(_ number: some SignedInteger, _ what: String) throws -> Result {
    if number < 0 { throw CacheError(refusing: "the \(what) is negative: \(number)") }
    return Result(clamping: number)
}

func milliseconds(_ duration: Duration, _ what: String) throws -> UInt64 {
    if duration < .zero { throw CacheError(refusing: "the \(what) is negative: \(duration)") }
    return duration.roundedUpMilliseconds
}

extension Duration {
    /// Rounded up, because 0 has a meaning of its own. It is 0 for a time that has passed.
    var roundedUpMilliseconds: UInt64 {
        UInt64(exactly: (max(self, .zero) / .milliseconds(1)).rounded(.up)) ?? .max
    }
}

extension String {
    /// Nil for NULL.
    init?(c string: UnsafePointer<CChar>?) {
        guard let string else { return nil }
        self.init(cString: string)
    }

    /// For a string that the library always gives.
    init(required string: UnsafePointer<CChar>?) {
        self = String(c: string) ?? ""
    }

    init(taking string: OpaquePointer?) {
        defer { hfc_string_free(string) }
        self.init(required: hfc_string_data(string))
    }
}

extension URL {
    /// For an address that the library has parsed already.
    init(address: String) { self = URL(string: address) ?? URL(fileURLWithPath: address) }
}

extension Date {
    /// Nil for 0, which the library gives for a time that it does not know.
    init?(nanoseconds: Int64) {
        if nanoseconds == 0 { return nil }
        self.init(timeIntervalSince1970: Double(nanoseconds) / 1e9)
    }
}

/// Converts a list's rows, which `copy` gives in batches.
func rows<Row: BitwiseCopyable, Element>(
    of list: OpaquePointer?,
    _ copy: (OpaquePointer?, Int, UnsafeMutablePointer<Row>?, Int, Int) -> Int,
    _ convert: (Row) -> Element
) -> [Element] {
    var all: [Element] = []
    let total = copy(list, 0, nil, 0, 0)
    all.reserveCapacity(total)
    let batch = UnsafeMutableBufferPointer<Row>.allocate(capacity: min(total, 512))
    defer { batch.deallocate() }
    while case let filled = copy(list, all.count, batch.baseAddress, batch.count, MemoryLayout<Row>.stride), filled > 0
    {
        for row in batch[..<filled] { all.append(convert(row)) }
    }
    return all
}

typealias CopyOne<Row> = (OpaquePointer?, UnsafeMutablePointer<Row>?, Int) -> Int

/// Fills an empty row. Nil if the handle has none.
func optionalRow<Row>(of handle: OpaquePointer?, _ copy: CopyOne<Row>, _ empty: Row) -> Row? {
    var row = empty
    let filled = withUnsafeMutablePointer(to: &row) { copy(handle, $0, MemoryLayout<Row>.stride) }
    return filled == 1 ? row : nil
}

func oneRow<Row>(of handle: OpaquePointer?, _ copy: CopyOne<Row>, _ empty: Row) -> Row {
    optionalRow(of: handle, copy, empty) ?? empty
}

/// Converts a list of strings, which ends with NULL.
func strings<Element>(
    of list: OpaquePointer?, _ element: (OpaquePointer?, Int) -> UnsafePointer<CChar>?,
    _ convert: (UnsafePointer<CChar>?) -> Element
) -> [Element] {
    var all: [Element] = []
    while let next = element(list, all.count) { all.append(convert(next)) }
    return all
}
