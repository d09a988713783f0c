#include "test.hpp"

#include <algorithm>

template <class... T>
constexpr bool are_move_only = ((!std::is_copy_constructible_v<T> && !std::is_copy_assignable_v<T> &&
                                 std::is_nothrow_move_constructible_v<T> && std::is_nothrow_move_assignable_v<T>) &&
                                ...);
static_assert(are_move_only<Cache, Control, Hold, Hub, Pin, Plan, Scan, Verification, Writer>);
static_assert(std::is_nothrow_copy_constructible_v<Error>);
#ifdef __cpp_lib_ranges
static_assert(std::ranges::forward_range<List<RepoInfo>> && std::ranges::sized_range<List<RepoInfo>>);
#endif

TEST(the_version_is_that_of_the_header) { CHECK(version() == HFC_VERSION); }

TEST(names_and_sizes_are_spelled_as_python_spells_them) {
    const Repo words("acme/words", RepoType::dataset);
    CHECK(words.folder_name() == "datasets--acme--words");
    CHECK(Repo::from_folder_name("datasets--acme--words") == words);
    CHECK(words != "acme/words" && Repo("z") < words);
    CHECK(to_string(RepoType::space) == "space");
    CHECK(format_size(91'600'000) == "91.6M");
    CHECK_FAILS(invalid_argument, Repo::from_folder_name("blobs"));
}

TEST(settings_say_where_they_came_from) {
    const Path top = fs::temp_directory_path() / "never-made";
    CacheOptions options;
    options.environment = {{"HF_HOME", top.string()}, {"HF_HUB_OFFLINE", "1"}};
    options.folders[Folder::assets] = top / "elsewhere";
    options.switches[Switch::disable_symlinks] = true;
    const Cache cache(options);
    CHECK(cache.root() == top / "hub" && cache.source(Folder::home) == "HF_HOME");
    CHECK(cache.folder(Folder::assets) == top / "elsewhere" && cache.source(Folder::assets) == "option");
    CHECK(cache.is_on(Switch::offline) && cache.source(Switch::offline) == "HF_HUB_OFFLINE");
    CHECK(!cache.is_on(Switch::disable_shared_blobs) && cache.uses_copies());
    CHECK(Cache(top / "root").root() == top / "root" && !fs::exists(top));
}

TEST(a_lookup_tells_cached_from_absent_from_unknown) {
    const World world;
    const auto stored = world.add_model();
    world.cache.mark_absent("acme/tiny", commit_a, "vocab.txt");

    const auto found = world.cache.resolve("acme/tiny", "config.json");
    CHECK(found && found.state == LookupState::cached && found.commit == commit_a);
    CHECK(found->path == stored.path && found->size == 2 && found->commit == commit_a);
    CHECK(read_file(found->path) == "{}" && read_file(found->blob_path) == "{}");
    CHECK(world.cache.uses_copies() ? !found->etag : found->etag == braces_sha1);

    CHECK(world.cache.resolve("acme/tiny", "vocab.txt").state == LookupState::absent);
    const auto miss = world.cache.resolve("acme/tiny", "config.json", "v2");
    CHECK(!miss && miss.state == LookupState::miss && !miss.commit && miss.cached_commits == Strings{commit_a});
    CHECK_FAILS(not_found, miss->path);
}

TEST(a_pin_stays_when_its_ref_moves) {
    const World world;
    CHECK(!world.cache.pin("acme/tiny") && !world.cache.read_ref("acme/tiny"));
    world.add_model();
    const auto pin = world.cache.pin("acme/tiny").value();
    world.add_model("acme/tiny", commit_b);

    CHECK(pin.repo() == "acme/tiny" && pin.requested() == "main" && pin.commit() == commit_a);
    CHECK(pin.source() == PinSource::cache);
    CHECK(world.cache.resolve("acme/tiny", "config.json", pin)->commit == commit_a);
    CHECK(world.cache.read_ref("acme/tiny") == commit_b);
    const auto refs = world.cache.list_refs("acme/tiny");
    CHECK(refs.size() == 1 && refs[0].name == "main" && refs[0].commit == commit_b);
}

TEST(a_snapshot_is_compared_with_its_tree) {
    const World world;
    CHECK(!world.cache.snapshot("acme/tiny") && !world.cache.snapshot_path("acme/tiny"));
    const auto folder = world.add_model().path.parent_path();
    CHECK(!world.cache.read_tree("acme/tiny", commit_a));
    CHECK(world.cache.snapshot("acme/tiny").value().completeness == Completeness::unknown);

    const std::string sha256(64, 'c'), xet(64, 'd');
    world.cache.write_tree("acme/tiny", commit_a,
                           {{"model.bin", 9, commit_b, sha256, xet}, {"config.json", 2, braces_sha1}});
    const auto tree = world.cache.read_tree("acme/tiny", commit_a).value();
    CHECK(tree.size() == 2 && tree[0].etag == braces_sha1 && !tree[0].lfs_sha256 && !tree[0].xet_hash);
    CHECK(tree[1].name == "model.bin" && tree[1].size == 9 && tree[1].blob_id == commit_b);
    CHECK(tree[1].lfs_sha256 == sha256 && tree[1].xet_hash == xet && tree[1].etag == sha256);

    const auto whole = world.cache.snapshot("acme/tiny").value();
    CHECK(whole.path == folder && whole.commit == commit_a && world.cache.snapshot_path("acme/tiny") == folder);
    CHECK(whole.completeness == Completeness::incomplete && whole.missing_files == Strings{"model.bin"});
    const Patterns small{{"*.json", "*.bin"}, {"model*"}};
    CHECK(world.cache.snapshot("acme/tiny", "main", small).value().completeness == Completeness::complete);
}

TEST(a_scan_nests_files_in_revisions_in_repos) {
    const World world;
    const Repo words("acme/words", RepoType::dataset);
    world.add_model();
    world.cache.store_bytes(words, commit_a, "old.txt", "old");
    const auto stored = world.cache.store_bytes(words, commit_b, "data/big.bin", weights());
    world.cache.set_ref(words, "v2", commit_b);
    const bool is_copy = world.cache.uses_copies();

    const auto scan = world.cache.scan();
    CHECK(scan.size_on_disk() == weights().size() + 5 && scan.reclaimable().detached_bytes == 3);
    CHECK(scan.repos().size() == 2 && scan.revisions().size() == 3 && scan.files().size() == 3);
    CHECK(scan.refs().size() == 2 && scan.warnings().empty() && scan.leftovers().empty());

    const auto repos = scan.repos();
    const auto info = std::find_if(repos.begin(), repos.end(), [&](const auto &each) { return each.repo == words; });
    CHECK(info != repos.end() && info->path == world.cache.root() / words.folder_name());
    CHECK(info->size == weights().size() + 3 && info->file_count == 2 && info->refs[0].name == "v2");
    CHECK(is_recent(info->last_accessed) && is_recent(info->last_modified));
    CHECK(info->revisions[0].is_detached && info->revisions[0].refs.empty());

    const auto revision = info->revisions[1];
    CHECK(revision.commit == commit_b && !revision.is_detached && revision.refs[0].commit == commit_b);
    CHECK(scan.repos()[revision.repo_index].repo == words && revision.size == weights().size());
    const auto file = revision.files[0];
    CHECK(file.name == "data/big.bin" && file.path == stored.path && file.path == revision.path / file.name);
    CHECK(file.size == weights().size() && read_file(file.blob_path) == weights() && is_recent(file.last_modified));
    CHECK(file.is_copy == is_copy && file.etag == stored.etag && file.xet_hash.has_value() != is_copy);
    CHECK(scan.revisions()[file.revision_index].path == revision.path);

    CHECK(world.cache.scan({words}).repos().size() == 1);
    CHECK(world.cache.scan({{}, true}).revisions().empty());
}

TEST(a_scan_lists_what_is_wrong_or_left_over) {
    const World world;
    world.add_model();
    const auto ref = write_file(world.cache.root() / "models--acme--tiny/refs/broken", "nonsense");
    world.cache.begin_write(world.remote(weights())).write("www");

    const auto scan = world.cache.scan();
    const auto warning = scan.warnings()[0];
    CHECK(warning.kind == WarningKind::damaged_ref && warning.path == ref && warning.repo == Repo("acme/tiny"));
    CHECK(warning.message.find("broken") != std::string::npos);
    const auto leftover = scan.leftovers()[0];
    CHECK(leftover.kind == LeftoverKind::partial && leftover.size == 3 && leftover.repo == Repo("acme/tiny"));
    CHECK(read_file(leftover.path) == "www" && is_recent(leftover.last_modified));
    CHECK(scan.reclaimable().partial_bytes == 3);
}

TEST(a_list_outlives_its_scan_and_its_cache) {
    const World world;
    world.add_model();
    Strings names;
    for (auto &info : Cache(world.cache.root()).scan().repos()) {
        for (const auto &file : info.revisions[0].files) names.push_back(info.repo.id + '/' + file.name);
    }
    CHECK(names == Strings{"acme/tiny/config.json"});

    auto position = Cache(world.cache.root()).scan().files().begin();
    CHECK(position++->name == "config.json");
    try {
        world.cache.scan().repos()[1];
        CHECK(!"an index past the end is refused");
    } catch (const std::out_of_range &) {
    }
}

TEST(an_object_that_was_moved_from_is_harmless) {
    const World world;
    world.add_model();
    Cache cache(world.cache.root());
    auto scan = cache.scan();
    auto repos = scan.repos();
    const auto kept = std::tuple(std::move(cache), std::move(scan), std::move(repos));
    CHECK(std::get<0>(kept).resolve("acme/tiny", "config.json") && std::get<2>(kept).size() == 1);
    CHECK(cache.root().empty() && scan.repos().empty() && repos.empty());
    CHECK_FAILS(invalid_argument, cache.scan());
}

TEST(an_error_has_its_status_message_path_and_number) {
    const World world;
    const auto absent = world.home / "absent.bin";
    const auto error = error_of([&] { hash_file(absent); });
    CHECK(error.status() == Status::not_found && error.path() == absent && error.os_error() != 0);
    CHECK(std::string(error.what()).find("absent.bin") != std::string::npos);
    CHECK_FAILS(invalid_argument, world.cache.resolve("acme/tiny", "../../escape"));
    CHECK_FAILS(invalid_argument, world.cache.resolve({"acme/tiny", RepoType{99}}, "config.json"));
}

TEST(a_name_with_a_nul_is_never_cut_short) {
    using namespace std::string_literals;
    const World world;
    world.add_model();
    CHECK_FAILS(invalid_argument, world.cache.plan_delete({Target::repo("acme/tiny\0-old"s)}));
    CHECK_FAILS(invalid_argument, world.cache.resolve("acme/tiny", "config.json\0.bak"s));
    CHECK_FAILS(invalid_argument, Cache(Path("a\0b"s)));
}

TEST(paths_and_names_may_be_in_any_script) {
    const World world;
    const Cache cache(world.home / U"模型 é");
    const auto stored = cache.store_bytes("acme/tiny", commit_a, "données/🤗.txt", "hug");
    CHECK(stored.path == world.home / U"模型 é/models--acme--tiny/snapshots" / commit_a / U"données/🤗.txt");
    CHECK(read_file(stored.path) == "hug" && cache.scan().files()[0].name == "données/🤗.txt");
}
