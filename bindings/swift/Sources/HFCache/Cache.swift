internal import CHFCache
import Foundation

extension Cache {
    /// A setting's current value, and where it came from.
    public struct Setting<Value: Hashable & Sendable>: Hashable, Sendable {
        /// The value.
        public let value: Value
        /// "default", "option", or the name of an environment variable.
        public let source: String
    }

    /// Where a folder is. Nil when no setting names it and the user has no home folder.
    public func location(of folder: Folder) -> Setting<URL>? {
        handle.use { cache in
            var row = hfc_folder_setting()
            if hfc_cache_copy_folder(cache, folder.rawValue, &row, MemoryLayout<hfc_folder_setting>.stride) == 0 {
                return nil
            }
            return Setting(value: Path(row.path).folder, source: String(required: row.source))
        }
    }

    /// Whether a switch is on.
    public func state(of which: Switch) -> Setting<Bool> {
        handle.use { cache in
            var row = hfc_switch_setting()
            hfc_cache_copy_switch(cache, which.rawValue, &row, MemoryLayout<hfc_switch_setting>.stride)
            return Setting(value: row.is_on, source: String(required: row.source))
        }
    }

    /// The version of the library that is linked, such as "1.2.3".
    public static var libraryVersion: String { String(required: hfc_version()) }

    /// The version of the library that the program was compiled against.
    public static var headerVersion: String { HFC_VERSION }

    /// Formats bytes in decimal units as `huggingface_hub` does, such as "91.6M".
    public static func formatSize(_ bytes: Int64) -> String {
        (bytes < 0 ? "-" : "") + String(taking: hfc_size_format(bytes.magnitude))
    }
}

/// Replaces the process's environment for one cache, unless `variables` is nil.
func setEnvironment(_ variables: [String: String]?, of options: OpaquePointer?) throws {
    guard let variables else { return }
    hfc_cache_options_ignore_environment(options)
    for (name, value) in variables {
        let (name, value) = try (text(name, "variable's name"), text(value, "variable's value"))
        try check { hfc_cache_options_set_variable(options, name, value, $0) }
    }
}
