#include "test.hpp"

#include <algorithm>

template <class Predicate> static bool has(const List<Item> &items, Predicate predicate) {
    return std::any_of(items.begin(), items.end(), predicate);
}

TEST(a_delete_changes_nothing_until_it_is_executed) {
    const World world;
    world.add_model();
    world.add_model("acme/other");
    const auto plan = world.cache.plan_delete({Target::repo("acme/tiny"), Target::parse("model/acme/none")}, {1min});
    CHECK(plan.has_changes() && plan.freed_bytes() == 2 && plan.size_after() == 2 && plan.meets_cap());
    CHECK(has(plan.items(), [](const Item &item) { return item.reason == Reason::not_cached; }));
    CHECK(has(plan.items(), [&](const Item &item) {
        return item.kind == ItemKind::revision && item.action == Action::remove && item.repo == Repo("acme/tiny") &&
               item.commit == commit_a && item.path == world.cache.snapshot_path("acme/tiny") &&
               !item.reason_text.empty();
    }));

    const auto report = plan.execute();
    CHECK(report.freed_bytes == 2 && report.failure_count == 0 && !report.is_cancelled);
    CHECK(report.items.size() == plan.items().size());
    CHECK(!world.cache.resolve("acme/tiny", "config.json") && world.cache.resolve("acme/other", "config.json"));
}

TEST(files_and_revisions_are_targets_too) {
    const World world;
    world.add_model("acme/tiny", commit_b);
    world.add_model();
    world.add_model("acme/other");
    for (const auto &commit : {commit_a, commit_b}) world.cache.store_bytes("acme/tiny", commit, "notes.txt", "notes");
    const auto files_after = [&](const Target &target) {
        world.cache.plan_delete({target}).execute();
        return world.cache.scan().files().size();
    };
    CHECK_FAILS(ambiguous, files_after(Target::commit("aaaa")));
    CHECK(files_after(Target::file("acme/tiny", "notes.txt", "main")) == 4);
    CHECK(files_after(Target::file("acme/tiny", "notes.txt")) == 3);
    CHECK(files_after(Target::commit("bbbb")) == 2);
    CHECK(files_after(Target::revision("acme/other", "main")) == 1);
    CHECK(world.cache.resolve("acme/tiny", "config.json"));
}

TEST(a_hold_keeps_deleters_out_while_it_lives) {
    const World world;
    world.add_model();
    const auto plan = world.cache.plan_delete({Target::repo("acme/tiny")});
    {
        const auto hold = world.cache.hold("acme/tiny");
        const auto report = plan.execute();
        CHECK(report.freed_bytes == 0 &&
              has(report.items, [](const Item &item) { return item.reason == Reason::busy; }));
    }
    CHECK(plan.execute().freed_bytes == 2);
}

TEST(each_prune_option_reaches_the_plan) {
    const World world;
    world.add_model();
    world.cache.store_bytes("acme/tiny", commit_b, "only-here.txt", "rare");
    const auto plan_with = [&](auto change) {
        PruneOptions options;
        options.min_age = 0s;
        options.detached = true;
        change(options);
        return world.cache.plan_prune(options);
    };
    const auto plain = plan_with([](auto &) {});
    CHECK(plain.freed_bytes() == 4 && has(plain.items(), [](const Item &item) { return item.is_last_copy; }));
    CHECK(!plan_with([](auto &options) { options.keep_last_copy = true; }).has_changes());
    CHECK(!plan_with([](auto &options) { options.detached = false; }).has_changes());
    CHECK(plan_with([](auto &options) { options.max_size = 0; }).size_after() == 0);
    const auto guarded = plan_with([](auto &options) {
        options.max_size = 0;
        options.protected_repos = {"acme/tiny"};
    });
    CHECK(!guarded.has_changes() && !guarded.meets_cap());
}

TEST(verify_finds_damage_and_repair_drops_it) {
    const World world;
    const auto stored = world.add_model();
    world.add_model("acme/other");
    world.cache.write_tree("acme/tiny", commit_a, {{"config.json", 2, braces_sha1}, {"more.json", 2, braces_sha1}});
    VerifyOptions options{"acme/tiny", "main"};
    const auto before = world.cache.verify(options);
    CHECK(before.is_intact() && before.bytes_read() == 2 && before.checks().size() == 1 && before.warnings().empty());
    options.list_not_downloaded = true;
    CHECK(world.cache.verify(options).count(CheckState::not_downloaded) == 1);

    write_file(stored.blob_path, "[]");
    const auto after = world.cache.verify({"acme/tiny"});
    const auto damaged = after.checks()[0];
    CHECK(!after.is_intact() && after.count(CheckState::corrupt) == 1 && damaged.state == CheckState::corrupt);
    CHECK(damaged.path == stored.path && damaged.name == "config.json" && damaged.repo == Repo("acme/tiny"));
    CHECK(damaged.commit == commit_a && damaged.size == 2 && !damaged.is_unlisted && !damaged.detail.empty());
    CHECK(damaged.expected == braces_sha1 && damaged.actual == hash_file(stored.path).git_sha1);

    CHECK(!world.cache.plan_repair({"acme/other"}).has_changes());
    CHECK(world.cache.uses_copies() || !world.cache.plan_repair({{}, true}).has_changes());
    world.cache.plan_repair({{}, false, 1h}).execute();
    CHECK(!world.cache.resolve("acme/tiny", "config.json") && world.cache.verify().is_intact());
}

TEST(a_plain_folder_is_verified_against_a_tree) {
    const World world;
    VerifyOptions options;
    options.folder = write_file(world.home / "plain/config.json", "{}").parent_path();
    options.tree = Tree{{"config.json", 2, braces_sha1}};
    CHECK(world.cache.verify(options).count(CheckState::good) == 1);
    options.tree->front().blob_id = commit_a;
    CHECK(world.cache.verify(options).count(CheckState::corrupt) == 1);
}

TEST(dedupe_shares_equal_files_where_there_are_links) {
    const World world;
    const Cache unshared(world.cache.root(), {{}, {{Switch::disable_shared_blobs, true}}});
    for (const auto *repo : {"acme/a", "acme/b"}) {
        unshared.store_bytes(repo, commit_a, "model.bin", weights());
        unshared.set_ref(repo, "main", commit_a);
    }
    if (world.cache.uses_copies()) return CHECK_FAILS(unsupported, world.cache.plan_dedupe());

    CHECK(world.cache.scan().reclaimable().duplicate_bytes == weights().size());
    CHECK(!world.cache.plan_dedupe({weights().size() + 1}).has_changes());
    CHECK(world.cache.plan_dedupe().execute().freed_bytes == weights().size());
    CHECK(read_file(world.cache.resolve("acme/b", "model.bin", commit_a)->path) == weights());
}
