// tests/swift.sh runs this against the installed library, which has no Hub client.

import Foundation
import HFCache

do {
    print(try HubClient(cache: Cache(), endpoint: URL(string: "http://127.0.0.1"), token: .anonymous))
} catch let error as CacheError {
    print(HubClient.isSupported, error.code)
}
