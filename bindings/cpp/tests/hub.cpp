// These need the loopback Hub that `start_cpp_hub` of tests/support/shell.sh starts.

#include "test.hpp"

#include <fstream>

TEST(each_hub_option_reaches_the_client) {
    const World world;
    CHECK(Hub::is_supported());
    auto options = loopback();
    const Hub plain(world.cache, options);
    CHECK(plain.endpoint() == options.endpoint && !plain.has_token() && !plain.is_offline());

    options.token = "hf_refused";
    options.proxy = "";
    options.user_agent = "tests/1.0";
    options.metadata_timeout = options.download_timeout = 1min;
    options.workers = 2;
    options.retries = 0;
    const Hub stranger(world.cache, options);
    CHECK(stranger.has_token());
    CHECK_FAILS(unauthorized, stranger.pin("acme/private"));
    options.certificates = world.home / "absent.pem";
    CHECK(error_of([&] { Hub(world.cache, options); }).path() == options.certificates);
}

TEST(a_download_reuses_a_file_of_another_app) {
    const World world;
    DownloadOptions options;
    options.reuse = {world.home / "app"};
    std::filesystem::create_directories(options.reuse[0]);
    std::ofstream(options.reuse[0] / "renamed") << "{}";
    CHECK(Hub(world.cache, loopback()).download_file("acme/tiny", "config.json", "main", options).size == 2);
    CHECK(world.cache.find_duplicates(options.reuse[0]).size() == 1);
}

TEST(a_file_is_downloaded_by_name_or_by_pin) {
    const World world;
    const Hub hub(world.cache, loopback());
    const auto pin = hub.pin("acme/tiny");
    CHECK(pin.source() == PinSource::hub);
    const auto tree = hub.tree("acme/tiny");
    CHECK(tree.size() == 2 && tree[0].etag == braces_sha1 && tree[1].size == 100000);

    CHECK(read_file(hub.download_file("acme/tiny", "config.json").path) == "{}");
    std::uint64_t fetched = 0;
    const auto count = [&](const Progress &progress) { fetched = progress.done_bytes; };
    const auto file = hub.download_file("acme/tiny", "weights.bin", pin, {}, count);
    CHECK(file.commit == pin.commit() && read_file(file.path) == std::string(100000, '\0') && fetched == 100000);

    const auto config = world.cache.resolve("acme/tiny", "config.json")->blob_path;
    write_file(config, "[]");
    CHECK(read_file(hub.download_file("acme/tiny", "config.json", "main", {{}, true}).path) == "{}");
    CHECK_FAILS(entry_not_found, hub.download_file("acme/tiny", "absent.txt"));
    CHECK_FAILS(repo_not_found, hub.download_file("acme/none", "config.json"));
    CHECK_FAILS(revision_not_found, hub.pin("acme/tiny", "v9"));
}

TEST(an_offline_snapshot_names_the_files_that_it_lacks) {
    const World world;
    auto options = loopback();
    const Hub hub(world.cache, options);
    const auto part = hub.download_snapshot("acme/tiny", "main", {{{"*.json"}}});
    CHECK(fs::exists(part.path / "config.json") && !fs::exists(part.path / "weights.bin"));

    options.offline = true;
    const Hub offline(world.cache, options);
    const auto error = error_of([&] { offline.download_snapshot("acme/tiny"); });
    CHECK(error.status() == Status::incomplete && error.missing_files() == Strings{"weights.bin"});

    const auto pin = offline.pin("acme/tiny");
    CHECK(offline.is_offline() && pin.source() == PinSource::fallback);
    CHECK(hub.download_snapshot("acme/tiny", pin).completeness == Completeness::complete);
}

TEST(a_local_dir_gets_real_files_and_the_cache_none) {
    const World world;
    const Hub hub(world.cache, loopback());
    DownloadOptions options;
    options.local_dir = world.home / "plain";
    CHECK(hub.download_snapshot("acme/tiny", "main", options).path == options.local_dir);
    const auto file = hub.download_file("acme/tiny", "config.json", "main", options);
    CHECK(file.path == *options.local_dir / "config.json" && read_file(file.path) == "{}");
    CHECK(!world.cache.resolve("acme/tiny", "config.json"));
}

TEST(a_callback_can_cancel_a_download) {
    const World world;
    const Control control([&control](const Progress &) { control.cancel(); });
    CHECK_FAILS(cancelled, Hub(world.cache, loopback()).download_file("acme/tiny", "weights.bin", "main", {}, control));
    CHECK(!world.cache.resolve("acme/tiny", "weights.bin"));
}

TEST(an_estimate_is_fetched_as_it_was_shown) {
    const World world;
    auto options = loopback();
    options.connections = 2;
    const Hub hub(world.cache, options);
    hub.set_rate_limit(1 << 30);
    const auto estimate = hub.estimate("acme/tiny");
    Progress last;
    const auto folder = hub.resume(estimate, [&](const Progress &now) { last = now; });
    CHECK(fs::exists(folder / "weights.bin") && last.network_bytes == estimate.needed_bytes);
    CHECK(last.phase == Phase::verifying && !last.filename.empty());
}

// tests/support/check_manager.py fetches and updates a model through these calls.
TEST(a_repo_with_no_model_offers_none_and_is_updated_by_file) {
    const World world;
    const Hub hub(world.cache, loopback());
    CHECK(hub.list_models("acme/tiny").empty());
    CHECK_FAILS(entry_not_found, hub.download_model("acme/tiny:Q4_0"));
    world.cache.store_bytes("acme/tiny", commit_a, "config.json", "old");
    world.cache.set_ref("acme/tiny", "main", commit_a);
    CHECK(hub.outdated()[0].download_bytes == 2 && !hub.update(Repo("acme/tiny"))[0].model && hub.outdated().empty());
}
