#include "test.hpp"

#include <future>
#include <thread>

TEST(a_lambda_gets_progress_on_the_calling_thread) {
    const World world;
    for (const char fill : {'a', 'b', 'c'}) world.cache.store_bytes("acme/tiny", commit_a, {&fill, 1}, weights(fill));
    world.cache.write_tree("acme/tiny", commit_a, {{"a", weights().size(), commit_a, world.remote(weights('a')).etag}});
    Progress last;
    bool is_on_caller = true;
    const auto verification = world.cache.verify({}, [&, caller = std::this_thread::get_id()](const Progress &now) {
        last = now;
        is_on_caller &= std::this_thread::get_id() == caller;
    });
    CHECK(is_on_caller && last.done_bytes == verification.bytes_read() && last.done_bytes >= weights().size());
    CHECK(last.done_bytes == last.total_bytes && last.done_items == last.total_items && last.done_items > 0);
}

TEST(what_a_callback_throws_reaches_the_caller_and_stops_the_call) {
    struct Enough {};
    const World world;
    const auto source = write_file(world.home / "big.bin", weights() + weights() + weights());
    int calls = 0;
    const Control control([&](const Progress &) {
        calls++;
        throw Enough{};
    });
    try {
        world.cache.store_file("acme/tiny", commit_a, "big.bin", source, Transfer::copy, {}, control);
        CHECK(!"the exception came through");
    } catch (const Enough &) {
    }
    CHECK(calls == 1 && control.is_cancelled());
    // Nothing was published, no lock is held, and the exception is not thrown again.
    CHECK(!world.cache.resolve("acme/tiny", "big.bin", commit_a));
    CHECK(world.cache.store_file("acme/tiny", commit_a, "big.bin", source).size == 3 * weights().size());
}

TEST(a_callback_may_call_the_library_and_let_its_error_out) {
    const World world;
    const auto source = world.add_model().path;
    CHECK(hash_file(source, [&](const Progress &) { CHECK(world.cache.resolve("acme/tiny", "config.json")); }).size ==
          2);
    CHECK_FAILS(invalid_argument, hash_file(source, [&](const Progress &) { world.cache.resolve("", ""); }));
}

TEST(a_control_keeps_its_callback_when_it_is_moved) {
    const World world;
    int calls = 0;
    auto original = std::make_unique<Control>([&](const Progress &) { calls++; });
    const Control moved = std::move(*original);
    original.reset();
    const auto source = world.add_model().path;
    hash_file(source, moved);
    CHECK(calls > 0);
    CHECK(hash_file(source, std::function<void(const Progress &)>()).size == 2);
}

TEST(a_cancelled_control_stops_every_call) {
    const World world;
    world.add_model();
    const Control control;
    auto writer = world.cache.begin_write(world.remote(weights()), control);
    CHECK(!control.is_cancelled());
    control.cancel();
    CHECK_FAILS(cancelled, writer.write(weights()));
    CHECK_FAILS(cancelled, world.cache.scan({}, control));
    CHECK_FAILS(cancelled, world.cache.verify({}, control));
    CHECK_FAILS(cancelled, world.cache.plan_delete({Target::repo("acme/tiny")}).execute(control));
    CHECK(world.cache.resolve("acme/tiny", "config.json"));
}

TEST(a_wait_for_another_writer_times_out_or_is_cancelled_from_another_thread) {
    const World world;
    const auto remote = world.remote(weights());
    const auto writer = world.cache.begin_write(remote);
    Control impatient;
    impatient.set_lock_timeout(10ms);
    CHECK_FAILS(busy, world.cache.begin_write(remote, impatient));

    const Control patient;
    auto waiting = std::async(std::launch::async, [&] { return world.cache.begin_write(remote, patient); });
    CHECK(waiting.wait_for(50ms) == std::future_status::timeout);
    patient.cancel();
    CHECK_FAILS(cancelled, waiting.get());
}

TEST(one_cache_serves_many_threads) {
    const World world;
    const auto work = [&](const Repo &own) {
        for (int round = 0; round < 4; round++) {
            world.cache.store_bytes("acme/common", commit_a, "model.bin", weights());
            world.cache.store_bytes(own, commit_a, "model.bin", weights());
            CHECK(read_file(world.cache.resolve(own, "model.bin", commit_a)->path) == weights());
            CHECK(world.cache.scan().repos().size() >= 2 && world.cache.verify({own}).is_intact());
            for (const auto &item : world.cache.plan_delete({Target::repo(own)}).execute().items) {
                check(item.action != Action::keep || item.reason == Reason::in_use, __FILE__, __LINE__,
                      item.detail.c_str());
            }
        }
    };
    std::vector<std::future<void>> threads;
    for (int i = 0; i < 6; i++) threads.push_back(std::async(std::launch::async, work, "acme/n" + std::to_string(i)));
    for (auto &thread : threads) thread.get();
    CHECK(world.cache.scan().repos().size() == 1 && world.cache.verify().is_intact());
}

TEST(a_ref_that_moves_in_a_sha256_repo_tells_what_it_leaves_behind) {
    const World world;
    const std::string older(64, 'a'), newer(64, 'b');
    world.cache.store_bytes("acme/tiny", older, "old.txt", "old");
    world.cache.set_ref("acme/tiny", "main", older);
    world.cache.store_bytes("acme/tiny", newer, "new.txt", "new");
    std::vector<Notice> told;
    Control control;
    control.set_notices([&](const Notice &notice) { told.push_back(notice); });
    world.cache.set_ref("acme/tiny", "main", newer, control);
    CHECK(told.size() == 1 && told[0].kind == NoticeKind::left_behind && told[0].filename == "old.txt");
    CHECK(told[0].message.find(older) != std::string::npos && world.cache.resolve("acme/tiny", "new.txt"));
}
