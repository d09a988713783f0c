// Works with repos and revisions: lists the cache, downloads into it, checks it and deletes from it.

#include <hfcache.hpp>

#include <algorithm>
#include <csignal>
#include <iomanip>
#include <iostream>

namespace {

const char *const usage = "usage: models list\n"
                          "       models get REPO [PATTERN...]\n"
                          "       models verify\n"
                          "       models delete TARGET...    such as model/org/name, or a commit\n";

void show(const hfcache::Progress &progress) {
    std::cerr << '\r' << hfcache::format_size(progress.done_bytes) << " of "
              << hfcache::format_size(progress.total_bytes) << "    \r";
}

// Ctrl-C cancels whichever call is under way.
const hfcache::Control control(show);

// Anyone who shares the cache can name a file, and a terminal would obey its control characters.
std::string printable(std::string text) {
    std::replace_if(text.begin(), text.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
    return text;
}

int list(const hfcache::Cache &cache) {
    const auto scan = cache.scan({}, control);
    auto repos = scan.repos().to_vector();
    std::stable_sort(repos.begin(), repos.end(), [](const auto &a, const auto &b) { return a.size > b.size; });
    for (const auto &info : repos) {
        std::cout << std::setw(7) << hfcache::format_size(info.size) << "  " << to_string(info.repo.type) << '/'
                  << info.repo.id << '\n';
        for (const auto &revision : info.revisions) {
            std::cout << "           " << printable(revision.commit.substr(0, 8))
                      << "  files: " << revision.files.size();
            for (const auto &ref : revision.refs) std::cout << "  " << printable(ref.name);
            std::cout << '\n';
        }
    }
    std::cout << std::setw(7) << hfcache::format_size(scan.size_on_disk()) << "  on disk\n";
    for (const auto &warning : scan.warnings()) std::cerr << "warning: " << printable(warning.message) << '\n';
    return 0;
}

int get(const hfcache::Cache &cache, const std::string &repo, const std::vector<std::string> &patterns) {
    hfcache::DownloadOptions options;
    options.patterns.include = patterns;
    std::cout << hfcache::Hub(cache).download_snapshot(repo, "main", options, control).path.string() << '\n';
    return 0;
}

int verify(const hfcache::Cache &cache) {
    const auto verification = cache.verify({}, control);
    for (const auto &check : verification.checks()) {
        if (check.state != hfcache::CheckState::good) {
            std::cout << printable(check.path.string() + ": " + check.detail) << '\n';
        }
    }
    std::cout << verification.count(hfcache::CheckState::good) << " of " << verification.checks().size()
              << " files are good\n";
    return verification.is_intact() ? 0 : 1;
}

int remove(const hfcache::Cache &cache, const std::vector<std::string> &names) {
    std::vector<hfcache::Target> targets;
    for (const auto &name : names) targets.push_back(hfcache::Target::parse(name));
    const auto plan = cache.plan_delete(targets, {}, control);
    if (!plan.has_changes()) {
        for (const auto &item : plan.items()) std::cerr << printable(item.reason_text + ": " + item.detail) << '\n';
        return 1;
    }

    std::cerr << "Free " << hfcache::format_size(plan.freed_bytes()) << "? [y/N] ";
    char answer = 'n';
    std::cin >> std::noskipws >> answer;
    if (answer != 'y' && answer != 'Y') return 1;

    const auto report = plan.execute(control);
    for (const auto &item : report.items) {
        if (item.action == hfcache::Action::keep) {
            std::cout << "kept " << printable(item.path.string()) << ": " << item.reason_text << '\n';
        }
    }
    std::cout << "freed " << hfcache::format_size(report.freed_bytes) << '\n';
    return report.failure_count == 0 && !report.is_cancelled ? 0 : 1;
}

} // namespace

int main(int argc, char **argv) try {
    std::signal(SIGINT, [](int) { control.cancel(); });
    const std::string command = argc > 1 ? argv[1] : "";
    const hfcache::Cache cache;
    if (command == "list" && argc == 2) return list(cache);
    if (command == "get" && argc > 2) return get(cache, argv[2], {argv + 3, argv + argc});
    if (command == "verify" && argc == 2) return verify(cache);
    if (command == "delete" && argc > 2) return remove(cache, {argv + 2, argv + argc});
    std::cerr << usage;
    return 2;
} catch (const hfcache::Error &error) {
    std::cerr << printable(error.what()) << '\n';
    return 1;
}
