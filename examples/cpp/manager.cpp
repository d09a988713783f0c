// A model manager: manager list | pick REPO | get MODEL | load MODEL | update | rm MODEL

#include <hfcache.hpp>

#include <iostream>

using namespace hfcache;

static void show(const Progress &progress) {
    std::cerr << format_size(progress.done_bytes) << " of " << format_size(progress.total_bytes) << "  \r";
}

static int carry_out(const Plan &plan) {
    const auto report = plan.execute();
    for (const auto &item : report.items) {
        if (item.action == Action::keep) std::cout << "kept: " << item.reason_text << '\n';
    }
    std::cout << "freed " << format_size(report.freed_bytes) << '\n';
    return report.is_complete ? 0 : 1;
}

int main(int argc, char **argv) try {
    const std::string command = argc > 1 ? argv[1] : "list", name = argc > 2 ? argv[2] : "";
    const Cache cache;
    if (command == "list") {
        for (const auto &model : cache.list_models())
            std::cout << model.name << ' ' << format_size(model.size) << (model ? "\n" : " incomplete\n");
    } else if (command == "pick") {
        for (const auto &model : Hub(cache).list_models(name))
            std::cout << model.name << ' ' << format_size(model.download_bytes) << " to fetch\n";
    } else if (command == "get") {
        std::cout << Hub(cache).download_model(name, {}, show).path.string() << '\n';
    } else if (command == "load") {
        const auto model = cache.lease_model(name); // No removal takes it while this lives.
        std::cout << "loaded " << model.path.string() << "; Enter unloads it" << std::endl;
        std::cin.get();
    } else if (command == "update") {
        const auto updates = Hub(cache).update({}, {}, show);
        for (const auto &update : updates)
            std::cout << update.model.value_or(update.repo.id) << ": " << update.detail << '\n';
        return carry_out(cache.plan_delete_superseded(updates));
    } else if (command == "rm") {
        return carry_out(cache.plan_delete({Target::model(name)}));
    } else {
        throw std::runtime_error("usage: manager list | pick REPO | get MODEL | load MODEL | update | rm MODEL");
    }
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
