import Foundation

/// A value that threads share. The standard library's `Mutex` would need macOS 15.
final class Locked<Value: Sendable>: @unchecked Sendable {
    private let lock = NSLock()
    private var stored: Value

    init(_ value: Value) { stored = value }

    var value: Value {
        get { lock.withLock { stored } }
        set { lock.withLock { stored = newValue } }
    }
}

/// Awaits a blocking body, which `start` must run on some other thread.
///
/// That thread outlives the wait by a moment. It is left with neither the body nor its result, so that a writer which
/// the caller drops releases its lock at once.
func offload<Value: Sendable>(
    to start: (@escaping @Sendable () -> Void) -> Void, _ body: @escaping @Sendable () throws -> Value
) async throws -> Value {
    let nothing: @Sendable () throws -> Value = { throw CancellationError() }
    let step = Locked(body)
    defer { step.value = nothing }
    @Sendable func replaceWithOutcome() {
        let outcome = Result(catching: step.value)
        step.value = { try outcome.get() }
    }
    await withCheckedContinuation { continuation in
        start {
            replaceWithOutcome()
            continuation.resume()
        }
    }
    return try step.value()
}
