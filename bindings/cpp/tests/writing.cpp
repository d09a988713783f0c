#include "test.hpp"

TEST(a_write_resumes_where_the_last_one_stopped) {
    const World world;
    const auto bytes = weights();
    const auto remote = world.remote(bytes);
    CHECK(world.cache.bytes_needed(remote) == bytes.size());
    world.cache.begin_write(remote).write(bytes.data(), 1000);
    CHECK(!world.cache.resolve(remote.repo, remote.filename, commit_a));
    CHECK(world.cache.bytes_needed(remote) == bytes.size() - 1000);

    auto writer = world.cache.begin_write(remote);
    CHECK(!writer.is_cached() && writer.offset() == 1000 && writer.size() == bytes.size());
    writer.write(std::string_view(bytes).substr(1000));
    CHECK(read_file(writer.commit().path) == bytes);
    CHECK_FAILS(invalid_argument, writer.write("more"));
}

TEST(content_that_is_cached_needs_no_bytes_unless_it_is_overwritten) {
    const World world;
    const auto remote = world.remote(weights());
    world.cache.store_bytes(remote.repo, commit_a, remote.filename, weights(), remote.etag);
    auto cached = world.cache.begin_write(remote);
    CHECK(cached.is_cached() && cached.offset() == remote.size && !cached.partial_path());
    CHECK(cached.commit().size == remote.size);

    auto writer = world.cache.begin_overwrite(remote);
    CHECK(!writer.is_cached());
    writer.write("a false start");
    writer.restart();
    CHECK(writer.offset() == 0);
    writer.write(weights());
    CHECK(read_file(writer.commit().path) == weights());
}

TEST(an_app_may_fill_the_partial_itself_or_discard_it) {
    const World world;
    const auto remote = world.remote(weights());
    auto dropped = world.cache.begin_write(remote);
    dropped.write("www");
    dropped.discard();
    CHECK(world.cache.scan().leftovers().empty());

    auto writer = world.cache.begin_write(remote);
    write_file(writer.partial_path().value(), weights());
    CHECK(read_file(writer.commit_filled().path) == weights());
}

TEST(wrong_bytes_are_never_published) {
    const World world;
    auto writer = world.cache.begin_write(world.remote(weights()));
    writer.write(weights('x'));
    CHECK_FAILS(mismatch, writer.commit());
    CHECK_FAILS(mismatch, world.cache.store_bytes("acme/tiny", commit_a, "config.json", "[]", braces_sha1));
    CHECK(world.cache.scan().files().empty());
}

TEST(bytes_may_be_empty_or_hold_nuls) {
    const World world;
    const std::string binary("a\0b", 3);
    CHECK(read_file(world.cache.store_bytes("acme/tiny", commit_a, "binary", binary).path) == binary);
    CHECK(world.cache.store_bytes("acme/tiny", commit_a, "empty", {}).size == 0);
}

TEST(a_file_is_copied_or_moved_in) {
    const World world;
    const auto source = write_file(world.home / "config.json", "{}");
    const auto hashes = hash_file(source);
    CHECK(hashes.size == 2 && hashes.git_sha1 == braces_sha1 && hashes.xet_hash.size() == 64);
    CHECK(hashes.sha256 == "44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a");

    CHECK(read_file(world.cache.store_file("acme/a", commit_a, "config.json", source).path) == "{}" &&
          fs::exists(source));
    const auto moved = world.cache.store_file("acme/b", commit_a, "config.json", source, Transfer::move, braces_sha1);
    CHECK(read_file(moved.path) == "{}" && !fs::exists(source));
}

TEST(a_folder_goes_in_and_comes_out_the_same) {
    const World world;
    write_file(world.home / "in/config.json", "{}");
    write_file(world.home / "in/onnx/model.onnx", "graph");
    const auto imported = world.cache.import_folder(world.home / "in", "acme/tiny");
    CHECK(imported.commit_source == CommitSource::content && !imported.previous_commit);
    CHECK(imported.file_count == 2 && imported.size == 7 && imported.path == world.cache.snapshot_path("acme/tiny"));
    CHECK(world.cache.import_folder(world.home / "in", "acme/tiny", {commit_b, std::nullopt}).commit == commit_b);
    CHECK(world.cache.read_ref("acme/tiny") == imported.commit);
    CHECK(world.cache.import_folder(world.home / "in", "acme/tiny", {commit_a}).previous_commit == imported.commit);

    const auto out = world.home / "out";
    world.cache.write_tree("acme/tiny", commit_a, {{"config.json", 2, braces_sha1}, {"more.json", 2, braces_sha1}});
    write_file(out / "config.json", "mine");
    CHECK_FAILS(already_exists, world.cache.export_revision("acme/tiny", "main", out));
    const auto exported = world.cache.export_revision("acme/tiny", "main", out, {{{"*.json"}}, true});
    CHECK(exported.commit == commit_a && exported.file_count == 1 && exported.size == 2);
    CHECK(exported.missing_files == Strings{"more.json"});
    CHECK(read_file(out / "config.json") == "{}" && !fs::exists(out / "onnx"));
}

TEST(backup_tools_are_told_to_skip_the_cache) {
    const World world;
    world.cache.store_bytes("acme/tiny", commit_a, "a", "a");
    CHECK(read_file(world.cache.root() / "CACHEDIR.TAG").rfind("Signature: 8a477f59", 0) == 0);
}

TEST(assets_and_xet_files_are_listed_and_removed) {
    const World world;
    const auto folder = world.cache.asset_path("app", "thumbnails");
    write_file(folder / "one.png", "png");
    write_file(world.cache.asset_path("app", "logs", "today") / "log", "lines");
    const auto assets = world.cache.list_assets();
    CHECK(assets.size() == 2 && assets[1].name == "app/thumbnails/default" && assets[1].path == folder);
    CHECK(assets[1].size == 3 && assets[1].file_count == 1 && is_recent(assets[1].last_modified));
    CHECK(world.cache.remove_assets("app", "logs", "today") == 5 && world.cache.remove_assets("app") == 3);

    write_file(world.cache.folder(Folder::xet).value() / "prod/shard-cache/one.mdb", "shard");
    CHECK(world.cache.list_xet().at(0).size == 5);
    CHECK(world.cache.clear_xet("other") == 0 && world.cache.clear_xet() == 5);
}

TEST(ranges_survive_a_pause_and_the_download_is_listed) {
    const World world;
    const auto bytes = weights();
    const auto remote = world.remote(bytes);
    const Tree tree{{remote.filename, remote.size, remote.commit, remote.etag}};
    const auto estimate = world.cache.estimate(remote.repo, remote.commit, "main", tree);
    CHECK(estimate.needed_bytes == bytes.size() && estimate.free_bytes > 0);
    world.cache.record_download(estimate);
    world.cache.begin_write(remote).write_at(1000, bytes.data() + 1000, 1000);

    const auto listed = world.cache.downloads().at(0);
    CHECK(listed.id == estimate.id && listed.held_bytes == 1000 && listed.is_recorded && !listed.is_active);
    CHECK_FAILS(incomplete, world.cache.finish_download(listed));
    auto writer = world.cache.begin_write(listed.remote(listed.files()[0]));
    const auto missing = writer.missing_ranges();
    CHECK(missing.size() == 2 && missing[0].size == 1000 && missing[1].offset == 2000);
    for (const auto &gap : missing) writer.write_at(gap.offset, bytes.data() + gap.offset, gap.size);
    CHECK(read_file(writer.commit().path) == bytes);
    world.cache.finish_download(listed);
    CHECK(world.cache.resolve(remote.repo, remote.filename) && world.cache.downloads().empty());
}
