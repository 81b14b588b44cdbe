// Times the statistics pass over 256 MiB in each common dtype and layout, against just reading that memory on the same
// threads.

#include "core/stats/scan.hpp"

#include <benchmark/benchmark.h>

#include <numeric>

using namespace ti;

namespace {

constexpr Index kBytes = 256 << 20;

const Bytes& memory() {
    // This bit pattern is a finite number in every float dtype.
    static const Bytes bytes = Bytes::owning(std::vector<std::uint64_t>(kBytes / 8, 0x3C213B073A553C10));
    return bytes;
}

void plainRead(benchmark::State& state) {
    constexpr Index kWords = 1 << 17;
    const auto* words = reinterpret_cast<const std::uint64_t*>(memory().data());
    while (state.KeepRunning())
        parallelFor(kBytes / 8 / kWords, {}, [&](Index part) {
            benchmark::DoNotOptimize(std::accumulate(words + part * kWords, words + (part + 1) * kWords, 0ULL));
        });
}

void scanning(benchmark::State& state, DType dtype, Layout layout) {
    const Index items = kBytes / sizeOf(dtype) / (3 * 224 * 224);
    const ImageView view =
        viewOf(Tensor::packed(memory(), {dtype},
                              layout == Layout::NCHW ? Shape{items, 3, 224, 224} : Shape{items, 224, 224, 3}),
               layout);
    while (state.KeepRunning())
        benchmark::DoNotOptimize(scan(view));
}

} // namespace

int main(int argc, char** argv) {
    benchmark::RegisterBenchmark("plain read", plainRead)->UseRealTime()->Unit(benchmark::kMillisecond);
    for (const DType dtype : {DType::UInt8, DType::Float16, DType::BFloat16, DType::Float32, DType::Float64}) {
        for (const Layout layout : {Layout::NCHW, Layout::NHWC}) {
            const std::string name = "scan " + std::string(nameOf(dtype)) + " " + std::string(nameOf(layout));
            benchmark::RegisterBenchmark(name.c_str(), scanning, dtype, layout)
                ->UseRealTime()
                ->Unit(benchmark::kMillisecond);
        }
    }
    benchmark::Initialize(&argc, argv);
    benchmark::RunSpecifiedBenchmarks();
}
