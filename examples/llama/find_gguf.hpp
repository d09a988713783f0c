// Turns "org/repo:Q4_K_M" into cached GGUF files, choosing as llama.cpp's `-hf` does.
#pragma once

#include <hfcache.hpp>

#include <algorithm>
#include <cctype>
#include <regex>

namespace gguf {

inline std::string lower(std::string text) {
    for (char &letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return text;
}

inline bool contains(const std::string &text, const std::string &part) { return text.find(part) != text.npos; }

/// Projectors, importance matrices and draft models lie beside the model, in the same format.
inline bool is_model(const std::string &name) {
    const std::string base = lower(name.substr(name.rfind('/') + 1));
    const bool is_gguf = base.size() > 5 && base.substr(base.size() - 5) == ".gguf";
    return is_gguf && !contains(base, "mmproj") && !contains(base, "imatrix") && !contains(base, "mtp-");
}

/// The names of all parts of the model that `name` is a part of, in order.
inline std::vector<std::string> shards_of(const std::string &name) {
    static const std::regex shard(R"((.*-)\d{5}(-of-((?!00000)\d{5})\.gguf))", std::regex::icase);
    std::smatch parts;
    if (!std::regex_match(name, parts, shard)) return {name};
    std::vector<std::string> names;
    for (int number = 1; number <= std::stoi(parts[3]); number++) {
        names.push_back(parts.str(1) + std::to_string(100000 + number).substr(1) + parts.str(2));
    }
    return names;
}

/// The model with the tag, in any letter case. With no tag: Q4_K_M, or else Q8_0, or else the first.
inline std::optional<std::string> choose(const std::vector<std::string> &models, const std::string &tag) {
    for (const auto &wanted : tag.empty() ? std::vector<std::string>{"q4_k_m", "q8_0"} : std::vector{lower(tag)}) {
        for (const auto &name : models) {
            if (contains(lower(name), wanted + '.') || contains(lower(name), wanted + '-')) return name;
        }
    }
    if (tag.empty() && !models.empty()) return models.front();
    return std::nullopt;
}

/// The paths of a cached model: one, or every shard in order. Throws when any of it is not cached.
inline std::vector<hfcache::Path> find(const hfcache::Cache &cache, const std::string &model) {
    const auto colon = model.find(':');
    const std::string repo = model.substr(0, colon), tag = colon == model.npos ? "" : model.substr(colon + 1);

    // With a pin, all shards come from one commit even if another program updates the model meanwhile.
    const auto pin = cache.pin(repo);
    if (!pin) throw std::runtime_error(repo + " is not cached");

    std::vector<std::string> models;
    for (const auto &revision : cache.scan({pin->repo()}).revisions()) {
        if (revision.commit != pin->commit()) continue;
        for (const auto &file : revision.files) {
            if (is_model(file.name)) models.push_back(file.name);
        }
    }
    const auto chosen = choose(models, tag);
    if (!chosen) throw std::runtime_error("no GGUF file of " + model + " is cached");

    std::vector<hfcache::Path> paths;
    for (const auto &name : shards_of(*chosen)) {
        const auto file = cache.resolve(pin->repo(), name, *pin);
        if (!file) throw std::runtime_error(model + " lacks the shard " + name);
        paths.push_back(file->path);
    }
    return paths;
}

} // namespace gguf
