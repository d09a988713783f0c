import Foundation
import HFCache

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// Sends a ``HubClient``'s requests with `URLSession`, so that the system's proxies and certificates apply.
public final class URLSessionTransport: Transport {
    private let session: URLSession
    private let relay = Relay()

    /// A background configuration does not work, since it has no data tasks. For that, use a `Cache.Writer`.
    public init(configuration: URLSessionConfiguration = .ephemeral) {
        session = URLSession(configuration: configuration, delegate: relay, delegateQueue: nil)
    }

    deinit { session.finishTasksAndInvalidate() }

    public func send(_ request: TransportRequest) {
        var asked = URLRequest(url: request.url, cachePolicy: .reloadIgnoringLocalCacheData)
        asked.httpMethod = request.method
        asked.httpShouldHandleCookies = false
        for (name, value) in request.headers { asked.setValue(value, forHTTPHeaderField: name) }

        let (task, ended) = (session.dataTask(with: asked), DispatchSemaphore(value: 0))
        relay[task] = (request, ended)
        defer { relay[task] = nil }
        task.resume()
        while ended.wait(timeout: .now() + .milliseconds(20)) == .timedOut {
            if request.isCancelled { return task.cancel() }
        }
    }
}

/// Passes each task's reply to its request.
private final class Relay: NSObject, URLSessionDataDelegate, @unchecked Sendable {
    typealias Exchange = (request: TransportRequest, ended: DispatchSemaphore)
    private let lock = NSLock()
    private var exchanges: [Int: Exchange] = [:]

    subscript(task: URLSessionTask) -> Exchange? {
        get { lock.withLock { exchanges[task.taskIdentifier] } }
        set { lock.withLock { exchanges[task.taskIdentifier] = newValue } }
    }

    private func passHead(_ response: URLResponse, of task: URLSessionTask) {
        guard let response = response as? HTTPURLResponse else { return }
        let headers = response.allHeaderFields.map { (name: "\($0.key.base)", value: "\($0.value)") }
        self[task]?.request.receive(status: response.statusCode, headers: headers)
    }

    /// The library follows redirects itself.
    func urlSession(
        _ session: URLSession, task: URLSessionTask, willPerformHTTPRedirection response: HTTPURLResponse,
        newRequest: URLRequest, completionHandler: @escaping @Sendable (URLRequest?) -> Void
    ) {
        passHead(response, of: task)
        completionHandler(nil)
    }

    func urlSession(
        _ session: URLSession, dataTask: URLSessionDataTask, didReceive response: URLResponse,
        completionHandler: @escaping @Sendable (URLSession.ResponseDisposition) -> Void
    ) {
        passHead(response, of: dataTask)
        completionHandler(.allow)
    }

    func urlSession(_ session: URLSession, dataTask: URLSessionDataTask, didReceive data: Data) {
        if self[dataTask]?.request.receive(body: data) != true { dataTask.cancel() }
    }

    func urlSession(_ session: URLSession, task: URLSessionTask, didCompleteWithError error: (any Error)?) {
        guard let (request, ended) = self[task] else { return }
        if let error {
            request.fail(RequestFailure(error), cause: error.localizedDescription)
        } else {
            request.finish()
        }
        ended.signal()
    }
}

extension RequestFailure {
    fileprivate init(_ error: any Error) {
        switch (error as? URLError)?.code {
        case .cannotFindHost?, .cannotConnectToHost?, .dnsLookupFailed?, .notConnectedToInternet?: self = .unreachable
        case .serverCertificateUntrusted?, .serverCertificateHasBadDate?, .serverCertificateHasUnknownRoot?,
            .serverCertificateNotYetValid?:
            self = .refused
        default: self = .interrupted
        }
    }
}
