// Loads a model from the Hugging Face cache into llama.cpp: llama-load org/repo:Q4_K_M

#include <hfcache.hpp>
#include <llama-cpp.h>

#include <iostream>

int main(int argc, char **argv) try {
    if (argc != 2) {
        std::cerr << "usage: llama-load ORG/REPO[:TAG]\n";
        return 2;
    }

    // No removal takes the model while this lives.
    const auto leased = hfcache::Cache().lease_model(argv[1]);

    // llama.cpp takes UTF-8 on every platform.
    std::vector<std::string> paths;
    for (const auto &path : leased.shards()) {
        const auto text = path.u8string();
        paths.emplace_back(text.begin(), text.end());
    }
    std::vector<const char *> shards;
    for (const auto &path : paths) {
        std::cout << path << '\n';
        shards.push_back(path.c_str());
    }

    ggml_backend_load_all();
    llama_backend_init();
    const llama_model_ptr model(
        llama_model_load_from_splits(shards.data(), shards.size(), llama_model_default_params()));
    if (!model) throw std::runtime_error("llama.cpp cannot load it");

    char name[128] = "a model";
    llama_model_meta_val_str(model.get(), "general.name", name, sizeof name);
    std::cout << "loaded " << name << ": " << llama_model_n_params(model.get()) << " parameters\n";
} catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
