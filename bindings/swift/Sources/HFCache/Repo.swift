internal import CHFCache

/// A repo on the Hub.
public struct Repo: Hashable, Sendable, CustomStringConvertible {
    /// Its kind, which the Hub calls its type.
    public var kind: Kind
    /// "name" or "org/name". The calls that take the repo check it.
    public var id: String

    /// Names a repo.
    public init(kind: Kind, id: String) {
        self.kind = kind
        self.id = id
    }

    /// Names a model.
    public static func model(_ id: String) -> Repo { Repo(kind: .model, id: id) }
    /// Names a dataset.
    public static func dataset(_ id: String) -> Repo { Repo(kind: .dataset, id: id) }
    /// Names a Space.
    public static func space(_ id: String) -> Repo { Repo(kind: .space, id: id) }
    /// Names a kernel.
    public static func kernel(_ id: String) -> Repo { Repo(kind: .kernel, id: id) }

    /// The repo that a folder of this name holds.
    public init(folderName: String) throws {
        var type = hfc_repo_type()
        let id = try output { try hfc_repo_from_folder_name(text(folderName, "folder name"), &type, $0, $1) }
        self.init(kind: Kind(rawValue: type), id: String(taking: id))
    }

    /// The name of its folder, such as "models--org--name".
    public var folderName: String {
        get throws { String(taking: try output { try hfc_repo_to_folder_name(cType, cID, $0, $1) }) }
    }

    /// The kind and the id, such as "model/org/name".
    public var description: String { "\(kind)/\(id)" }

    init?(_ type: hfc_repo_type, _ id: UnsafePointer<CChar>?) {
        guard id != nil else { return nil }
        self.init(type, required: id)
    }

    init(_ type: hfc_repo_type, required id: UnsafePointer<CChar>?) {
        self.init(kind: Kind(rawValue: type), id: String(required: id))
    }

    var cType: hfc_repo_type { kind.rawValue }

    var cID: String { get throws { try text(id, "repo id") } }
}
