internal import CHFCache

/// Owns a C pointer. It is lent only for the length of a closure or a scope, so ARC cannot free it during a call.
///
/// It is sendable because the library lets any number of threads use a `const` handle, and any thread free one. A
/// writer is the only handle that changes, and ``Cache/Writer`` serializes its calls.
final class Handle: @unchecked Sendable {
    fileprivate let pointer: OpaquePointer?
    private let free: (OpaquePointer?) -> Void

    init(_ pointer: OpaquePointer?, free: @escaping (OpaquePointer?) -> Void) {
        self.pointer = pointer
        self.free = free
    }

    deinit { free(pointer) }

    func use<Result>(_ body: (OpaquePointer?) throws -> Result) rethrows -> Result {
        try withExtendedLifetime(self) { try body(pointer) }
    }

    /// Makes a long call: see ``Control/run(_:)``.
    func run<Result: Sendable>(
        _ control: Control = Control(),
        _ body: @escaping @Sendable (_ pointer: OpaquePointer?, _ control: OpaquePointer?) throws -> Result
    ) async throws -> Result {
        try await control.run { control in try self.use { try body($0, control) } }
    }
}

/// Keeps the handles of one call's arguments alive until it ends.
final class Scope {
    private var handles: [Handle] = []

    func keep(_ handle: Handle) -> OpaquePointer? {
        handles.append(handle)
        return handle.pointer
    }

    func end() { handles.removeAll() }
}

/// Where a C function puts a handle or an error.
typealias Out = UnsafeMutablePointer<OpaquePointer?>

/// Calls a C function that can fail.
func check(_ call: (_ error: Out) throws -> hfc_status) throws {
    var error: OpaquePointer?
    if try call(&error) != HFC_OK { throw takeError(error) }
}

/// Calls a C function that gives a handle, which the caller must free.
func output(_ call: (_ out: Out, _ error: Out) throws -> hfc_status) throws -> OpaquePointer? {
    var out: OpaquePointer?
    try check { try call(&out, $0) }
    return out
}
