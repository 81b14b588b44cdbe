#include "core/base/user_options.hpp"

#include <fmt/core.h>

#include <array>
#include <atomic>

namespace ti {
namespace {

constexpr std::string_view kDumpDialog = "the raw dump dialog";
constexpr std::string_view kExpectationsForm = "the expectations form";

/// A row for each option, and a column for each front end.
constexpr auto kOptionTexts = std::to_array<std::array<std::string_view, 3>>({
    {"--key", "key=", "the list of entries"},
    {"--key-b", "key_b=", "the list of entries"},
    {"--axes {}", R"(axes="{}")", "the kind chip"},
    {"--expect layout={}", R"(expected={{"layout": "{}"}})", "the layout chip"},
    {"--target {}", R"(target="{}")", kExpectationsForm},
    {"--order", "order=", "the channel order chip"},
    {"--mean and --std", "mean= and std=", kExpectationsForm},
    {"--model, or ask it with 'tinspect model'", "model=", "the command that opens a model"},
    {"--dtype and --shape", "dtype= and shape=", kDumpDialog},
    {"--dtype", "dtype=", kDumpDialog},
    {"--shape", "shape=", kDumpDialog},
    {"--full-range", "full_range=True", kDumpDialog},
    {"--row-stride and --plane-height", "row_stride= and plane_height=", kDumpDialog},
});

std::atomic<FrontEnd> currentFrontEnd = FrontEnd::CommandLine;

} // namespace

void setFrontEnd(FrontEnd frontEnd) {
    currentFrontEnd = frontEnd;
}

std::string optionText(UserOption option, std::string_view value) {
    const auto& row = kOptionTexts[static_cast<std::size_t>(option)];
    return fmt::format(fmt::runtime(row[static_cast<std::size_t>(currentFrontEnd.load())]), value);
}

} // namespace ti
