internal import CHFCache
import Foundation

/// A path as its bytes, which on Unix need not be UTF-8. A `URL` is slow to make, so results make theirs when asked.
struct Path: Hashable, Sendable, CustomStringConvertible {
    private var bytes: [UInt8] = []

    init(_ path: UnsafePointer<CChar>?) { bytes = Array(Self.view(path)) }

    /// Nil for NULL.
    init?(c path: UnsafePointer<CChar>?) {
        guard path != nil else { return nil }
        self.init(path)
    }

    init(taking string: OpaquePointer?) {
        defer { hfc_string_free(string) }
        self.init(hfc_string_data(string))
    }

    init(_ folder: UnsafePointer<CChar>?, _ name: UnsafePointer<CChar>?) {
        let (folder, name) = (Self.view(folder), Self.view(name))
        bytes.reserveCapacity(folder.count + 1 + name.count)
        bytes += folder
        bytes.append(UInt8(ascii: "/"))
        bytes += name
    }

    private static func view(_ string: UnsafePointer<CChar>?) -> UnsafeRawBufferPointer {
        UnsafeRawBufferPointer(start: string, count: string.map { strlen($0) } ?? 0)
    }

    var description: String { String(decoding: bytes, as: UTF8.self) }

    var file: URL { url(isDirectory: false) }

    var folder: URL { url(isDirectory: true) }

    private func url(isDirectory: Bool) -> URL {
        let text = description
        let plain = URL(fileURLWithPath: text, isDirectory: isDirectory)
        if text.utf8.elementsEqual(bytes) { return plain }
        // Foundation would replace the bytes that are not UTF-8, and so name another file.
        let escaped = bytes.map { $0 == UInt8(ascii: "/") ? "/" : String(format: "%%%02X", $0) }.joined()
        return URL(string: "file://" + escaped + (isDirectory ? "/" : "")) ?? plain
    }
}

/// A file URL's path as a C string. It undoes the escapes itself, since Foundation takes only UTF-8.
func cPath(_ url: URL, _ what: String) throws -> [CChar] {
    guard url.isFileURL, [nil, "", "localhost"].contains(url.host) else {
        throw CacheError(refusing: "the \(what) is not the URL of a local file")
    }
    let pieces = url.absoluteURL.path(percentEncoded: true).utf8
        .split(separator: UInt8(ascii: "%"), omittingEmptySubsequences: false)
    var bytes = Array(pieces[0])
    for piece in pieces.dropFirst() {
        guard let byte = UInt8(String(decoding: piece.prefix(2), as: UTF8.self), radix: 16), byte != 0 else {
            throw CacheError(refusing: "the \(what) holds a NUL character or a broken escape")
        }
        bytes += [byte] + piece.dropFirst(2)
    }
    while bytes.count > 1, bytes.last == UInt8(ascii: "/") { bytes.removeLast() }
    return bytes.map(CChar.init(truncatingIfNeeded:)) + [0]
}
