// swift-tools-version: 6.0
// SwiftPM looks for this file at the top of a repository. See docs/swift.md.

import PackageDescription

let package = Package(
    name: "hfcache",
    platforms: [.macOS(.v13), .iOS(.v16)],
    products: [
        .library(name: "HFCache", targets: ["HFCache"]),
        .library(name: "HFCacheURLSession", targets: ["HFCacheURLSession"]),
    ],
    targets: [
        .systemLibrary(name: "CHFCache", path: "bindings/swift/Sources/CHFCache", pkgConfig: "hfcache"),
        .target(name: "HFCache", dependencies: ["CHFCache"], path: "bindings/swift/Sources/HFCache"),
        .target(name: "HFCacheURLSession", dependencies: ["HFCache"], path: "bindings/swift/Sources/HFCacheURLSession"),
        .executableTarget(name: "hfcache-pull", dependencies: ["HFCacheURLSession"], path: "examples/swift/pull"),
        .testTarget(name: "HFCacheTests", dependencies: ["HFCache"], path: "bindings/swift/Tests/HFCacheTests"),
        .executableTarget(name: "hfcache-readme", dependencies: ["HFCache"], path: "examples/swift/readme"),
        .executableTarget(name: "hfcache-models", dependencies: ["HFCache"], path: "examples/swift/models"),
        .executableTarget(name: "hfcache-manager", dependencies: ["HFCache"], path: "examples/swift/manager"),
        .executableTarget(name: "hfcache-scan-bench", dependencies: ["HFCache"], path: "benches/swift"),
    ]
)
