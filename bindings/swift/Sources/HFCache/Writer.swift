internal import CHFCache
import Foundation

extension Cache {
    /// Starts to store a file whose bytes the caller will fetch. Write them from ``Writer/offset`` on, and commit.
    ///
    /// When the repo or the shared store has the content, it is linked at once and there is nothing to fetch. With
    /// `overwrite`, the writer always needs the whole file, and readers see the old bytes until it is committed.
    public func beginWrite(
        _ content: Content, at destination: Destination, overwrite: Bool = false, lockTimeout: Duration? = nil,
        progress: CacheProgress.Handler? = nil
    ) async throws -> Writer {
        let (to, (etag, size, xetHash)) = try (destination.c, content.c)
        let control = Control(lockTimeout: lockTimeout, progress: progress)
        return try await handle.run(control) { [canceller = control.canceller] cache, control in
            let begin = overwrite ? hfc_cache_begin_overwrite : hfc_cache_begin_write
            let writer = try output {
                begin(cache, to.type, to.id, to.commit, to.name, etag, size, xetHash, control, $0, $1)
            }
            return Writer(taking: writer, size: content.size, canceller)
        }
    }

    /// Takes one file's bytes, and publishes them if they have the declared size and hash.
    ///
    /// It holds the blob's lock until it is committed, discarded or closed, or goes away.
    /// Ranges are written at once. Its other calls run one at a time.
    public final class Writer: Sendable {
        private let queue = DispatchQueue(label: "hfcache.writer", attributes: .concurrent)
        /// Nil once it has ended. It is used only on the queue, until it is taken.
        private let handle: Locked<Handle?>
        private let written: Locked<Int64>
        private let lentURL = Locked<URL?>(nil)
        private let canceller: Canceller

        /// The declared size.
        public let size: Int64
        /// Whether the content was there already. Such a writer takes no bytes, and committing it gives the file.
        public let isCached: Bool
        /// The partial file, for an app that fills it itself and then calls ``commitFilled(lockTimeout:progress:)``.
        /// Nil when the content was cached.
        public var partialURL: URL? {
            queue.sync {
                handle.value?.use { lentURL.value = hfc_writer_partial_path($0).map { Path($0).file } }
                return lentURL.value
            }
        }
        /// The ranges that are still needed. Written ranges survive a pause or a crash.
        public var missingRanges: [Range<Int64>] {
            let missing = queue.sync(flags: .barrier) {
                handle.value?.use {
                    rows(of: $0, hfc_writer_copy_missing_ranges, ByteRange.init)
                }
            }
            return (missing ?? []).map { $0.offset..<$0.offset + $0.size }
        }
        /// Where the next ``write(contentsOf:)`` goes. Above 0 at the start when a download is resumed.
        public var offset: Int64 { written.value }

        fileprivate init(taking writer: OpaquePointer?, size: Int64, _ canceller: Canceller) {
            self.size = size
            isCached = hfc_writer_is_cached(writer)
            written = Locked(Int64(clamping: hfc_writer_offset(writer)))
            handle = Locked(Handle(writer, free: hfc_writer_free))
            self.canceller = canceller
        }

        /// Adds bytes. After any error, a cancellation included, close the writer: the next one resumes.
        ///
        /// - Throws: ``CacheError/Code/mismatch`` for more than the declared size. The partial file is discarded.
        public func write(contentsOf data: Data) async throws {
            try await canceller.followingTask { try await enqueue { try self.append(data) } }
        }

        /// Adds bytes on the calling thread, such as that of a `URLSessionDataDelegate`, which must keep their order.
        @available(*, noasync, message: "it blocks; await write(contentsOf:) instead")
        public func write(contentsOf data: Data) throws {
            try queue.sync(flags: .barrier) { try append(data) }
        }

        /// Puts bytes at `offset`. Any number of tasks may call it at once, in any order. Bytes that were already
        /// written are not overwritten.
        public func write(contentsOf data: Data, at offset: Int64) async throws {
            try await canceller.followingTask {
                try await offload(to: { queue.async(execute: $0) }) { try self.put(data, at: offset) }
            }
        }

        /// Puts bytes at `offset` on the calling thread, such as that of a `URLSessionDataDelegate`.
        @available(*, noasync, message: "it blocks; await write(contentsOf:at:) instead")
        public func write(contentsOf data: Data, at offset: Int64) throws {
            try queue.sync { try put(data, at: offset) }
        }

        /// Discards the bytes so far and starts again from 0, as when a server ignores `Range`.
        public func restart() async throws {
            try await enqueue { try self.change(hfc_writer_restart) }
        }

        /// Checks the size and the hash, syncs, and publishes the file. Whatever the result, the writer has ended.
        ///
        /// - Throws: ``CacheError/Code/mismatch``, with nothing published. Too few bytes are kept to be resumed, and
        ///   wrong bytes are discarded.
        @discardableResult
        public func commit(lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws
            -> CachedFile
        {
            try await take().run(Control(lockTimeout: lockTimeout, progress: progress)) { writer, control in
                Lookup(taking: try output { hfc_writer_commit(writer, control, $0, $1) }).file!
            }
        }

        /// Commits when the app wrote to ``partialURL`` itself, or moved a file there. The app must have finished with
        /// that file. It is read back and hashed.
        @discardableResult
        public func commitFilled(lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws
            -> CachedFile
        {
            try await take().run(Control(lockTimeout: lockTimeout, progress: progress)) { writer, control in
                Lookup(taking: try output { hfc_writer_commit_filled(writer, control, $0, $1) }).file!
            }
        }

        /// Ends the write and removes the partial download, in a cancelled task too. Content that was cached stays.
        public func discard() async throws {
            try await enqueue {
                defer { self.handle.value = nil }
                try self.change(hfc_writer_discard)
            }
        }

        /// Ends the write and keeps the partial download, for the next writer to resume. A second call does nothing.
        public func close() async {
            try? await enqueue { self.handle.value = nil }
        }

        private func append(_ data: Data) throws {
            try change { writer, error in
                data.withUnsafeBytes { hfc_writer_write(writer, $0.baseAddress, $0.count, error) }
            }
        }

        private func put(_ data: Data, at offset: Int64) throws {
            let offset: UInt64 = try unsigned(offset, "offset")
            try open().use { writer in
                try check { error in
                    data.withUnsafeBytes { hfc_writer_write_at(writer, offset, $0.baseAddress, $0.count, error) }
                }
            }
        }

        private func change(_ call: (OpaquePointer?, Out?) -> hfc_status) throws {
            try open().use { writer in
                defer { written.value = Int64(clamping: hfc_writer_offset(writer)) }
                try check { call(writer, $0) }
            }
        }

        private func open() throws -> Handle {
            guard let handle = handle.value else {
                throw CacheError(refusing: "cannot use the writer: it was committed, discarded or closed; begin again")
            }
            return handle
        }

        /// A commit leaves the queue free, so that its progress handler cannot deadlock on the writer.
        private func take() async throws -> Handle {
            try await enqueue {
                defer { self.handle.value = nil }
                return try self.open()
            }
        }

        private func enqueue<Result: Sendable>(_ body: @escaping @Sendable () throws -> Result) async throws -> Result {
            try await offload(to: { queue.async(flags: .barrier, execute: $0) }, body)
        }
    }
}
