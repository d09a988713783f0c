// swift-tools-version: 6.0
// The package that `make dist` assembles. It holds the full library, so it needs no Rust and nothing installed.

import PackageDescription

#if os(Linux)
    #if arch(arm64)
        let architecture = "aarch64"
    #else
        let architecture = "x86_64"
    #endif
    // Before Swift 6.2 a binary target cannot hold a library for Linux, and a package that has a version cannot pass
    // -L. But -l: takes a path from any folder that the linker searches, and enough steps up from each reach the root.
    let pathToRoot = String(repeating: "../", count: 16)
    let library = "\(Context.packageDirectory.dropFirst())/Linux/\(architecture)/libhfcache.a"
    let targets: [Target] = [
        .systemLibrary(name: "CHFCache", path: "Linux"),
        .target(
            name: "HFCache", dependencies: ["CHFCache"], exclude: ["PrivacyInfo.xcprivacy"],
            linkerSettings: [":" + pathToRoot + library, "util", "rt", "pthread", "m", "dl"].map { .linkedLibrary($0) }),
    ]
#else
    let targets: [Target] = [
        .binaryTarget(name: "CHFCache", path: "CHFCache.xcframework"),
        .target(name: "HFCache", dependencies: ["CHFCache"], resources: [.copy("PrivacyInfo.xcprivacy")]),
    ]
#endif

let package = Package(
    name: "hfcache",
    platforms: [.macOS(.v13), .iOS(.v16)],
    products: [
        .library(name: "HFCache", targets: ["HFCache"]),
        .library(name: "HFCacheURLSession", targets: ["HFCacheURLSession"]),
    ],
    targets: targets + [.target(name: "HFCacheURLSession", dependencies: ["HFCache"])]
)
