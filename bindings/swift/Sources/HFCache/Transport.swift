internal import CHFCache
import Foundation

/// An app's own HTTP stack. It needs to know nothing of the Hub: the library follows redirects, asks for ranges, retries,
/// and keeps the token from other hosts.
public protocol Transport: Sendable {
    /// Sends the request as it is. It must follow no redirect, unpack no body, and use no HTTP cache.
    ///
    /// Each call has a thread of its own. It may block until the reply has ended, or return at once and go on elsewhere.
    func send(_ request: TransportRequest)
}

/// One HTTP request, which takes its reply: the status and the headers, the body, and then `finish` or `fail`.
///
/// Dropping it before the end counts as a broken connection.
public struct TransportRequest: Sendable {
    fileprivate let handle: Handle

    /// "GET" or "HEAD".
    public var method: String { handle.use { String(required: hfc_request_method($0)) } }
    /// Its query may be a signature, so keep it out of logs.
    public var url: URL { handle.use { URL(address: String(required: hfc_request_url($0))) } }
    /// The names are in lower case. One value may be the token.
    public var headers: [(name: String, value: String)] {
        let lines = handle.use { strings(of: $0, hfc_request_header) { String(required: $0) } }
        return lines.map { line in
            let name = line.prefix { $0 != ":" }
            return (String(name), String(line.dropFirst(name.count + 2)))
        }
    }

    /// Whether the library has given it up. Look now and then while you wait for the server, and stop if so.
    public var isCancelled: Bool { handle.use(hfc_request_is_cancelled) }

    /// Passes on the head of the reply.
    public func receive(status: Int, headers: [(name: String, value: String)]) {
        handle.use { request in
            hfc_request_receive_status(request, UInt32(clamping: status))
            for (name, value) in headers {
                let line = "\(name): \(value)"
                hfc_request_receive_header(request, line, line.utf8.count)
            }
        }
    }

    /// Passes on bytes of the body. It blocks while the disk or the rate limit is behind. False means: stop the request.
    public func receive(body: Data) -> Bool {
        handle.use { request in body.withUnsafeBytes { hfc_request_receive_body(request, $0.baseAddress, $0.count) } }
    }

    /// Ends a reply that has arrived, whatever its status.
    public func finish() { handle.use(hfc_request_finish) }

    /// Ends a request that has failed. The cause is for people.
    public func fail(_ failure: RequestFailure, cause: String) {
        handle.use { hfc_request_fail($0, failure.rawValue, cause) }
    }
}

/// Gives C one pointer to any transport.
private final class TransportBox {
    let transport: any Transport

    init(_ transport: any Transport) { self.transport = transport }

    func set(in options: OpaquePointer?) {
        let send: hfc_send_callback = { context, pointer in
            let request = TransportRequest(handle: Handle(pointer, free: hfc_request_free))
            guard let context else { return }
            Unmanaged<TransportBox>.fromOpaque(context).takeUnretainedValue().transport.send(request)
        }
        let release: hfc_release_callback = { context in
            guard let context else { return }
            Unmanaged<TransportBox>.fromOpaque(context).release()
        }
        hfc_hub_options_set_transport(options, send, Unmanaged.passRetained(self).toOpaque(), release)
    }
}

extension Transport {
    func set(in options: OpaquePointer?) { TransportBox(self).set(in: options) }
}
