#include "test.hpp"

#include <fstream>

TEST(a_moved_repo_is_found_through_a_layer) {
    const World world, disk;
    world.cache.store_bytes("acme/tiny", commit_a, "config.json", "hello\n");
    world.cache.set_ref("acme/tiny", "main", commit_a);
    const std::vector targets{Target::repo("acme/tiny")};
    CHECK(world.cache.plan_copy(targets, disk.cache.root(), {true}).needed_bytes() == 6);
    CHECK_FAILS(invalid_argument, world.cache.plan_move(targets, world.cache.root()));
    CHECK(world.cache.plan_move(targets, disk.cache.root()).execute().is_complete);

    CacheOptions options;
    options.layers = {disk.cache.root()};
    const Cache layered(world.cache.root(), options);
    CHECK(layered.layers() == options.layers && !layered.layer_of(layered.root()));
    CHECK(layered.layer_of(layered.resolve("acme/tiny", "config.json")->path) == disk.cache.root());
    ScanOptions all;
    all.layers = true;
    CHECK(layered.scan(all).repos().size() == 1 && layered.scan().repos().size() == 0);
}

TEST(another_apps_file_is_reused_and_listed) {
    const World world, other;
    const Path app = other.cache.root();
    std::filesystem::create_directories(app);
    std::ofstream(app / "renamed", std::ios::binary) << "hello\n";
    TreeEntry wanted;
    wanted.name = "config.json";
    wanted.size = 6;
    wanted.blob_id = "ce013625030ba8dba906f756967f9e9ca394464a";
    CHECK(world.cache.reuse(app, "acme/tiny", commit_a, {wanted}) == 6);
    const auto twice = world.cache.find_duplicates(app);
    CHECK(twice.size() == 1 && twice[0].path == app / "renamed" && twice[0].size == 6);
    world.cache.export_revision("acme/tiny", commit_a, app / "linked", {{}, false, ExportMode::hard_link});
    CHECK(std::filesystem::file_size(app / "linked" / "config.json") == 6);
#ifndef _WIN32
    CHECK(world.cache.find_duplicates(app).size() == 1);
#endif
}
