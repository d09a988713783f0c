// A model manager: manager list | pick REPO | get MODEL | load MODEL | update | rm MODEL

#include <hfcache.hpp>

#include <iostream>

using namespace hfcache;
using namespace std::chrono_literals;

// Shows a job's progress until it ends, and then its notices.
static void watch(const Job &job) {
    for (bool has_ended = false; !has_ended;) {
        has_ended = job.wait(100ms);
        const Progress now = job.progress();
        std::cerr << '\r' << format_size(now.done_bytes) << " of " << format_size(now.total_bytes) << "  ";
    }
    std::cerr << '\n';
    for (const auto &notice : job.notices()) std::cerr << notice.message << '\n';
}

// Lists the models that are here.
static void list(const Cache &cache) {
    for (const auto &model : cache.list_models())
        std::cout << model.name << ' ' << format_size(model.size) << (model ? "\n" : " incomplete\n");
}

// Lists the models that a repo offers, with what each would cost.
static void pick(const Hub &hub, const std::string &repo) {
    for (const auto &model : hub.list_models(repo))
        std::cout << model.name << ' ' << format_size(model.download_bytes) << " to fetch\n";
}

// Pulls a model, and prints what to load.
static void get(const Hub &hub, const std::string &name) {
    const Job job = hub.pull(name);
    watch(job);
    std::cout << job.model().path.string() << '\n';
}

// Uses a cached model. No removal takes it, in any process, while `model` lives.
static void load(const Cache &cache, const std::string &name) {
    const auto model = cache.lease_model(name);
    std::cout << "loaded " << model.path.string() << "; Enter unloads it" << std::endl;
    std::cin.get();
}

// Fetches the new version of every model, and removes the old ones.
static void update(const Hub &hub) {
    DownloadOptions options;
    options.replace_old = true;
    const Job job = hub.pull_updates(std::nullopt, options);
    watch(job);
    for (const auto &row : job.updates()) std::cout << row.model.value_or(row.repo.id) << ": " << row.detail << '\n';
    const JobResult result = job.finish();
    std::cout << "freed " << format_size(result.freed_bytes) << '\n';
}

// Removes a model. Returns false if it stays, as when it is loaded.
static bool remove_model(const Cache &cache, const std::string &name) {
    const auto report = cache.plan_delete({Target::model(name)}).execute();
    for (const auto &item : report.items) {
        if (item.action == Action::keep) std::cout << "kept: " << item.reason_text << '\n';
    }
    std::cout << "freed " << format_size(report.freed_bytes) << '\n';
    return report.is_complete;
}

int main(int argc, char **argv) try {
    const std::string command = argc > 1 ? argv[1] : "list", name = argc > 2 ? argv[2] : "";
    const Cache cache;
    if (command == "list") {
        list(cache);
    } else if (command == "pick") {
        pick(Hub(cache), name);
    } else if (command == "get") {
        get(Hub(cache), name);
    } else if (command == "load") {
        load(cache, name);
    } else if (command == "update") {
        update(Hub(cache));
    } else if (command == "rm") {
        return remove_model(cache, name) ? 0 : 1;
    } else {
        std::cerr << "usage: manager list | pick REPO | get MODEL | load MODEL | update | rm MODEL\n";
        return 2;
    }
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
