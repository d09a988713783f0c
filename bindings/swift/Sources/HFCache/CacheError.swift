internal import CHFCache
import Foundation

/// A failure of any call. A cancelled call throws `CancellationError` instead.
///
/// A code is also a pattern: `catch CacheError.Code.busy { ... }`.
public struct CacheError: LocalizedError, CustomStringConvertible, Hashable {
    /// The class of the failure.
    public let code: Code
    /// A sentence that names the operation, the path and the cause.
    public let description: String
    /// The file or folder concerned. For ``Code/incomplete``, the snapshot.
    public let url: URL?
    /// The system's `errno`, if it gave one.
    public let systemCode: Int32?
    /// For ``Code/incomplete``, the files that the snapshot lacks.
    public let missingFiles: [String]

    /// The same as ``description``.
    public var errorDescription: String? { description }
}

extension CacheError {
    init(refusing message: String) {
        self.init(code: .invalidArgument, description: message, url: nil, systemCode: nil, missingFiles: [])
    }
}

extension CacheError.Code {
    /// Whether the error is a ``CacheError`` with this code.
    public static func ~= (code: Self, error: any Error) -> Bool { (error as? CacheError)?.code == code }
}

func takeError(_ error: OpaquePointer?) -> any Error {
    defer { hfc_error_free(error) }
    let info = oneRow(of: error, hfc_error_copy_info, hfc_error_info())
    if info.status == HFC_CANCELLED { return CancellationError() }
    return CacheError(
        code: CacheError.Code(rawValue: info.status),
        description: String(required: hfc_error_message(error)),
        url: Path(c: info.path)?.file,
        systemCode: info.os_error == 0 ? nil : info.os_error,
        missingFiles: strings(of: error, hfc_error_missing_file) { String(required: $0) })
}
