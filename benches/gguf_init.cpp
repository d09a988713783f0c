// llama.cpp's side of the benchmark: prints the nanoseconds that it takes to read a header, and the parameters.

#include <gguf.h>

#include <chrono>
#include <cstdio>

static size_t count_parameters(const char *path) {
    gguf_context *const header = gguf_init_from_file(path, {true, nullptr});
    size_t parameters = 0;
    for (int64_t i = 0; i < gguf_get_n_tensors(header); i++)
        parameters += gguf_get_tensor_size(header, i) / sizeof(float);
    gguf_free(header);
    return parameters;
}

int main(int, char **argv) {
    count_parameters(argv[1]);
    const auto start = std::chrono::steady_clock::now();
    const size_t parameters = count_parameters(argv[1]);
    const std::chrono::nanoseconds elapsed = std::chrono::steady_clock::now() - start;
    std::printf("%lld %zu\n", static_cast<long long>(elapsed.count()), parameters);
}
