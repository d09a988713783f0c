// These need the loopback Hub that `start_cpp_hub` of tests/support/shell.sh starts.

#include "test.hpp"

#include <atomic>
#include <thread>

/// A client whose every request goes to `transport`.
static Hub client(const World &world, Transport transport) {
    HubOptions options;
    options.endpoint = "http://127.0.0.1";
    options.retries = 0;
    options.transport = std::move(transport);
    return Hub(world.cache, options);
}

TEST(a_job_gives_its_model_and_protects_it) {
    const World world;
    const Hub hub(world.cache, loopback());
    const auto is_removed = [&] { return world.cache.plan_delete({Target::model("acme/gguf")}).execute().is_complete; };
    std::optional<Lease> lease;
    {
        const Job job = hub.pull("acme/gguf:Q4_K_M");
        while (!job.wait(10ms)) CHECK(job.progress().done_bytes <= 100000);
        CHECK(job.finish().is_new && job.finish().path == job.model().path && job.notices().empty());
        CHECK(job.progress().done_bytes == 100000 && job.files().at(0).filename == "m-Q4_K_M.gguf");
        CHECK_FAILS(invalid_argument, job.updates());
        CHECK(!is_removed());
        lease = job.take_lease();
        CHECK(lease && !job.take_lease());
    }
    CHECK(hub.check_updates().updates().empty() && !hub.pull("acme/gguf").finish().is_new && !is_removed());
    lease.reset();
    CHECK(is_removed());

    DownloadOptions capped;
    capped.max_size = 10;
    CHECK_FAILS(no_space, hub.pull("acme/gguf", capped).finish());
}

TEST(a_transport_answers_and_its_exception_is_a_failure) {
    const World world;
    const auto gated = [](const Request &request) {
        CHECK(request.url().find("acme/gguf") != std::string::npos && !request.headers().empty());
        request.receive_status(403);
        request.receive_header("X-Error-Code: GatedRepo\r\n");
        if (request.receive_body("{}")) request.finish();
    };
    CHECK_FAILS(gated_repo, client(world, gated).pull("acme/gguf").finish());

    const auto broken = client(world, [](const Request &) { throw std::runtime_error("no cable"); });
    CHECK(std::string(error_of([&] { broken.pull("acme/gguf").finish(); }).what()).find("no cable") !=
          std::string::npos);
}

TEST(a_cancel_reaches_the_transport_which_is_then_released) {
    const World world;
    const auto is_asked = std::make_shared<std::atomic<bool>>(false);
    {
        const Job job = client(world, [is_asked](const Request &request) {
                            *is_asked = true;
                            while (!request.is_cancelled()) std::this_thread::sleep_for(1ms);
                        }).pull("acme/gguf");
        while (!*is_asked) CHECK(!job.wait(1ms));
        job.cancel();
        CHECK_FAILS(cancelled, job.finish());
    }
    while (is_asked.use_count() > 1) std::this_thread::sleep_for(1ms);
}
