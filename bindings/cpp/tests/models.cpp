#include "test.hpp"

static void add(const World &world, const Strings &files, const std::string &commit = commit_a) {
    for (const auto &file : files) world.cache.store_bytes("acme/tiny", commit, file, file + commit);
    world.cache.set_ref("acme/tiny", "main", commit);
}

TEST(a_model_is_found_listed_and_described) {
    const World world;
    add(world, {"config.json", "m-Q4_0.gguf", "m-Q8_0-00001-of-00002.gguf", "mmproj-F16.gguf", "model.pt"});
    const auto model = world.cache.find_model("hf.co/acme/tiny:q4_0");
    CHECK(model && model.name == "acme/tiny:Q4_0" && model.repo == "acme/tiny" && model.commit == commit_a);
    CHECK(model.shards() == std::vector{model.path} && model.projector == model.files[1].path && model.size == 106);
    CHECK(model.format == ModelFormat::gguf && model.problem.empty() && !model.is_fallback);
    const auto part = world.cache.find_model("acme/tiny:Q8_0"), miss = world.cache.find_model("acme/tiny:Q5");
    CHECK(!part && part.state == ModelState::incomplete && part.path.empty() && !part.files[1].is_cached);
    CHECK(miss.state == ModelState::miss && miss.problem.find("acme/tiny:Q4_0") != miss.problem.npos);

    const auto all = world.cache.list_models();
    CHECK(all.size() == 3 && all[0].freed_bytes == 51 && is_recent(all[0].last_used));
    CHECK(all[2].files[0].name == "model.pt");
    world.cache.store_bytes("acme/tiny", commit_a, "config.json", R"({"model_type": "bert", "n_ctx": 8})");
    const auto facts = world.cache.model_facts("acme/tiny");
    CHECK(facts.architecture == "bert" && facts.context_length == 8 && !facts.quantization);
    CHECK_FAILS(io, world.cache.model_facts(model.name));
    CHECK_FAILS(not_found, world.cache.model_facts(miss.name));
}

TEST(a_lease_keeps_its_model_and_a_cap_takes_another) {
    const World world;
    add(world, {"m-Q4_0.gguf", "m-Q8_0.gguf"});
    world.cache.mark_used("acme/tiny:Q4_0");
    auto leased = world.cache.lease_model("acme/tiny:Q8_0");
    CHECK(leased.lease.is_effective() && fs::exists(leased.path));
    const auto remove = [&] { return world.cache.plan_delete({Target::model(leased.name)}).execute(); };
    CHECK(!remove().is_complete && remove().items[0].reason == Reason::leased);

    PruneOptions options;
    options.max_size = 102;
    options.make_room = 1;
    CHECK(world.cache.plan_prune(options).lost_models() == Strings{"acme/tiny:Q4_0"});
    leased.lease.release();
    {
        const auto lease = world.cache.lease_file("acme/tiny", "m-Q8_0.gguf", commit_a);
        CHECK(!remove().is_complete);
    }
    CHECK(remove().is_complete);
    CHECK_FAILS(not_found, world.cache.lease_model(leased.name));
}

TEST(an_apps_own_transport_gets_the_files_to_fetch_and_to_update) {
    const World world;
    const Tree tree{{"m-Q4_0.gguf", 2, braces_sha1}};
    const auto offered = world.cache.models_in_tree("acme/tiny", commit_b, tree).at(0);
    CHECK(offered.state == ModelState::miss && offered.download_bytes == 2 && offered.files[0].name == tree[0].name);

    add(world, {"m-Q4_0.gguf"});
    const auto updates = world.cache.updates_in_tree("acme/tiny", "main", commit_b, tree);
    CHECK(updates.size() == 1 && updates[0].model == offered.name && updates[0].state == UpdateState::changed);
    CHECK(updates.files() == Strings{"m-Q4_0.gguf"} && !world.cache.plan_delete_superseded(updates).has_changes());
    add(world, updates.files(), commit_b);
    CHECK(world.cache.plan_delete_superseded(updates).freed_bytes() == 51);
}
